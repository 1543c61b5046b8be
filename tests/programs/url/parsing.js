const { oneOf, textOf, attempt, attemptEach } = require('../_generate');

const starts = ['http://', 'https://user:p%40ss@', 'ws://', 'file://', 'file:///', 'app://', 'data:', '//', '/', ''];
const hosts = ['example.com', 'EXAMPLE.com:80', 'localhost:3000', '0x7f.1', '[::1]:443', 'bücher.de', 'a b', 'h:99999', ''];
const tail = () => textOf(5, ['/', '/', 'a', '..', '.', '%2e', '?', 'q=1', '&', '#', ' ', 'é', '\\', '^', '{', "'", '%']);
const parts = ['href', 'origin', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];
const describe = (url) => JSON.stringify([...parts.map((part) => url[part]), [...url.searchParams]]);

for (let round = 0; round < 500; round++) {
  const args = [oneOf(starts) + oneOf(hosts) + tail(), oneOf([undefined, 'https://base.org/x/y?z'])];
  attempt(JSON.stringify(args), () => describe(new URL(...args)));

  const [part, value] = [oneOf(parts), oneOf([tail(), oneOf(hosts), 'ws', '8080', 'http://other/?k=v'])];
  attempt(JSON.stringify([part, value]), () => describe(Object.assign(new URL('https://a.b:1/c?d=e#f'), { [part]: value })));
}

attemptEach(
  () => new URL('https://user@example.com:8080/a?b=1&c=2#d'),
  () => ({ a: { url: new URL('a:b?c') } }),
  () => [JSON.stringify(new URL('a:b')), `${new URL('a:b')}`, Object.keys(new URL('a:b')), new URL('c', new URL('a://b/')).href],
  () => [URL.canParse('a'), URL.canParse('a', 'b://c'), URL.parse('a'), URL.parse('a:b') instanceof URL],
  () => new (class Link extends URL {})('a:b'),
  () => new URL(),
  () => {
    try {
      new URL('a', 'b');
    } catch (error) {
      return { ...error };
    }
  },
);
