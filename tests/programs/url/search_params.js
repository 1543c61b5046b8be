const { oneOf, listOf, attempt, attemptEach } = require('../_generate');

const url = new URL('https://example.com/?a=1&b=%20&a=2');
const params = url.searchParams;
const word = () => oneOf(['a', 'b', 'c d', '&=', 'é', '', 1, null, undefined]);

for (let round = 0; round < 300; round++) {
  const method = oneOf(['append', 'append', 'set', 'delete', 'get', 'getAll', 'has', 'sort']);
  const args = oneOf([[word(), word()], listOf(2, word)]);
  attempt(JSON.stringify([method, ...args]), () => JSON.stringify([params[method](...args), params.size, url.search]));
}

attemptEach(
  () => [params, params === url.searchParams],
  () => ['?a=b+c&d', { a: 1, b: [2, 3] }, [['a', 1]], new Map([['m', 'n']]), undefined, 5].map((init) => new URLSearchParams(init)),
  () => new URLSearchParams(new URLSearchParams('copy=1')),
  () => ['keys', 'values', 'entries'].map((name) => new URLSearchParams('a=1&b=2')[name]()),
  () => new URLSearchParams('a=1&b=2').forEach((value, name, self) => console.log(value, name, `${self}`)),
  () => new URLSearchParams([['a']]),
  () => new URLSearchParams(['ab']),
  () => new URLSearchParams({ [Symbol.iterator]: 1 }),
  () => params.forEach(),
);

{
  // The query is up to date whichever way it is next read or replaced.
  const url = new URL('http://EXAMPLE.com./?a=1#top');
  url.searchParams.append('b', ' 2');
  url.searchParams.append('c', '3');
  console.log(url.search, url.href, new URL('#end', url).href);
  url.searchParams.append('d', '4');
  url.search = 'e=5';
  console.log(url.href);
  url.searchParams.append('f', '6');
  url.pathname = '/moved';
  console.log(url.href);
  url.searchParams.append('g', '7');
  url.href = 'http://XN--bcher-kva.Bücher.example/?h=8';
  url.searchParams.delete('h');
  console.log(url.href, URL.canParse('http://xn--a.example'), URL.canParse('http://a%20b'), new URL('http://-A_.B').href);
}
