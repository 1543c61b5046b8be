// RegExp.$1 and its kin show the program's last match, whatever the library has searched since.
const names = ['$1', '$2', '$9', 'input', '$_', 'lastMatch', '$&', 'lastParen', '$+', 'leftContext', '$`', "$'"];
const statics = () => names.map((name) => RegExp[name]).join('|');

const calls = {
  url: () => new URL('../a b?c=1', 'http://example.com/x/y').searchParams.get('c'),
  query: () => `${new URLSearchParams('a=%20b')}`,
  path: () => require('path').resolve('/a', '../b'),
  base64: () => atob('YQ==') + Buffer.from('YQ', 'base64url'),
  failedSearch: () => /(a+)+b/.test('a'.repeat(17)),
  clone: () => structuredClone({ a: /b/ }),
};
for (const [name, call] of Object.entries(calls)) {
  /(\d+)-(x)?/.test('before 12- after');
  call();
  console.log(name, statics());
}

const searches = [
  () => 'a1b2'.replace(/([a-z])(\d)/g, '$2'),
  () => 'a1b2'.replace(/(\d)/, () => console.log(RegExp.$1)),
  () => 'a1b2c'.split(/(\d)/),
  () => 'a1b2'.search(/(b)/),
  () => 'a1b2'.match(/(\d)/g),
  () => [...'a1b3'.matchAll(/(\d)/g)],
  () => /(a)(b)/.exec('cab').shift(),
  () => ['q'].some(RegExp.prototype.test, /(q)/),
  () => eval('/(e)/.test("eval")'),
  () => (RegExp.input = 5),
];
for (const search of searches) (search(), console.log(statics()));
console.log(`${RegExp.prototype.exec}`, RegExp.prototype.exec.length, Object.keys(RegExp));
