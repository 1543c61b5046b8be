const parts = 'href origin protocol username password host hostname port pathname search hash'.split(' ');
const show = (url) => console.log(parts.map((part) => url[part]).join(' '));
const attempt = (call) => {
  try {
    call();
  } catch ({ message }) {
    console.log(message);
  }
};
for (const text of ['../a b?c d#e f', 'HTTP://u:p@Bücher.example:80/?#', '//[::1]:8/x', 'blob:https://a.b/c', 'mailto:a@b.c?x', 'http://'])
  attempt(() => show(new URL(text, 'https://example.com/x/y')));

const url = new URL('https://example.com/?b=1&a=%zz%e4+x&b=2');
const { searchParams } = url;
searchParams.set('b', "é ~'\ud800");
searchParams.sort();
show(Object.assign(url, { port: 81, hash: 'h', pathname: 'p/../q', username: '@' }));
url.search = 'c=3&c=4&d';
searchParams.delete('c', '3');
console.log(`${url}`, [...searchParams].join(';'), searchParams.size, searchParams.has('d', ''), searchParams.get('e'));
for (const [name] of searchParams) searchParams.delete(name);
console.log(JSON.stringify(url), `${new URLSearchParams({ a: [1, 2], b: undefined })}`, URL.canParse('a'), URL.parse('a'));
for (const call of [() => new URL(), () => new URL('a', 'b'), () => (url.href = 'a'), () => searchParams.append('a'), () => new URLSearchParams([[1]]), () => new URLSearchParams([1])])
  attempt(call);
