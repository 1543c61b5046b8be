// Seeded URLs and queries on both sides of the line between plain text and text that needs the whole parser.
let state = 1;
const below = (count) => (state = (state * 48271) % 2147483647) % count;
const pick = (list) => list[below(list.length)];

const starts = 'http://a.b https://A.b:443 http://u:p@h:81 http://0x7f.1 http://[::1] http://a:b http:// ws://a http: / // ';
const pieces = [...'///??##&&==+ab.!$(),:;@~*_-[]`{}"<>\' \t\\é%', '..', '%2e', '%2E.', '%20', '%C3%A9', '😀'];
const bases = [undefined, 'https://me@example.com:8/x/y?q#f', 'file:///x/y', 'x://h/p'];
const text = () => Array.from({ length: below(6) }, () => pick(pieces)).join('');

for (let round = 0; round < 1500; round++) {
  const [input, base] = [pick(starts.split(' ')) + pick(['/', '/', '?', '#']) + text(), pick(bases)];
  const url = URL.parse(input, base);
  console.log(JSON.stringify([input, base, url?.href, url?.origin, url?.pathname, url && [...url.searchParams]]));
  if (round % 10 === 0) console.log(`${new URLSearchParams([[text(), text()]])}`);
}

// URLs from one origin share nothing, and parameters that are read late see the query as it then is.
const [one, other] = [new URL('http://a.b/x?k=1'), new URL('http://a.b/y?k=2')];
Object.assign(one, { port: 81, pathname: '/z', search: 'k=3' });
other.href = 'http://a.b/w?k=4';
other.searchParams.append('l', 'a b');
console.log(one.href, one.searchParams.get('k'), other.href, new URL('http://a.b').href);

// An iteration sees changes, and its pairs are copies.
const params = new URLSearchParams('a=1&b=2&c=3');
for (const pair of params) {
  console.log(pair.splice(0));
  params.delete('b');
}
params.forEach((value, name) => console.log(name, value, name === 'a' && params.append('d', 4)));
