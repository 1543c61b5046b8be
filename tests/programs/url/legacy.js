// url.parse and its kin, and querystring.
const querystring = require('querystring');
const url = require('url');

function show(run) {
  try {
    console.log(JSON.stringify(run()));
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const urls = [
  ...['', '/', '/a/b?x=1&x=2&y=%E4%BD%A0#top', '//host/path', '//user@host/path', ' /padded ', 'a\\b?c\\d', '?only', '#only'],
  ...['HTTP://User:p%40ss:word@Example.COM:8080/a b?q="x"#h', 'http://[::1]:80', 'http://例え.jp/パス', 'http://a:b/c', 'http://a\tb/'],
  ...['ws://h', 'file:///etc/hosts', 'file:rel', 'mailto:a@b.c', 'javascript:alert("x")', 'git+ssh://git@h:o/r.git', 'localhost:3000'],
  ...['http://a!b.c/d', 'http://a[b/', "/it's", '/a@b?c', 'constructor://x', 'http:', 'http://h?x', 'http://h:/'],
];
for (const text of urls) {
  show(() => url.parse(text));
  show(() => [url.parse(text, true, true), url.format(text)]);
  for (const base of ['http://a/b/c/d;p?q', '/x/y', 'ws://h/a/']) show(() => url.resolve(base, text));
}
for (const relative of ['..', '../../../g', './', 'g/../h', '.', 'https:g']) show(() => url.resolve('http://a/b/c/d', relative));
console.log(url.parse('/a', true), url.parse('/a') instanceof url.Url);
show(() => url.parse(1));
show(() => url.format(null));
for (const parts of [
  { host: 'h', pathname: 'p' },
  { protocol: 'https', hostname: '::1', port: 1, pathname: 'a?b', query: { x: [1, 2], y: 'a b' }, hash: 'h' },
  { protocol: 'file', pathname: '/a' },
  { protocol: 'x', slashes: true, auth: 'a:b c', hostname: '[::1]', search: 'a#b#c' },
]) show(() => url.format(parts));

const standard = new URL('https://u:p%20w@測試.com:81/a?b#c');
for (const options of [undefined, { auth: false, fragment: false }, { search: false, unicode: true }]) show(() => url.format(standard, options));
console.log(url.urlToHttpOptions(standard), url.urlToHttpOptions(new URL('http://[::1]')));
show(() => ['español.com', 'xn--fiq228c.com', 'xn--iñvalid.com', ''].map((name) => [url.domainToASCII(name), url.domainToUnicode(name)]));

for (const text of ['a=1&a=2&a=3&b', '&&=&x==y', 'a+b=c%20d+%2B', 'bad=%E4%zz%&ok=你%41', '__proto__=1', 'a=100%', 7]) console.log(querystring.parse(text));
console.log(querystring.parse('a::1;;b::2;;c::3', ';;', '::', { maxKeys: 2 }));
console.log(querystring.parse('a+b=c', null, null, { decodeURIComponent: (text) => `<${text}>` }));
show(() => querystring.stringify({ a: [1, 'b c', null], e: [], n: NaN, big: 1e21, t: true, o: {}, '你': "it's*", i: 5n }));
show(() => querystring.stringify({ a: 1, b: 'x' }, ';', ':', { encodeURIComponent: (text) => text.toUpperCase() }));
show(() => [querystring.escape('a&b é'), querystring.unescape('%41%'), querystring.unescapeBuffer('a+%ff', true), querystring.stringify('text')]);
show(() => querystring.escape('\ud800'));
