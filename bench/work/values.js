// What the snippets work on. A name without a size has 1,000 items.
var range = (length, make) => Array.from({ length }, (_, index) => make(index));
var numbers = range(1000, (index) => (index * 7919) % 1000);
var fractions = numbers.map((number) => number / 7);
var names = numbers.map((number) => 'name' + number);
var pairs = names.map((name, index) => [name, index]);
var users = names.map((name, id) => ({ id, name, active: id % 3 === 0 }));
var user = { id: 1, name: 'Ada', age: 36, city: 'London', active: true };
var nested = { user, tags: ['a', 'b', 'c'], when: 1735689600000, more: { list: [1, 2, 3], text: 'hello' } };
var table = {};
for (const number of numbers) table['key' + number] = number;
var fromPairs = Object.fromEntries(users.map(({ id }) => ['id' + id, id]));
var map = new Map(pairs);
var set = new Set(numbers);
var numbers10k = range(1e4, (index) => index);
var numbers100k = range(1e5, (index) => index);
var line = 'The quick brown fox, 42 years old, jumps over the lazy dog & runs off';
var text70k = range(1000, () => line).join('\n');
var either70k = [text70k, text70k.replaceAll('fox', 'cat')]; // V8 would take work on one text out of the loop.
var accented70k = text70k.replaceAll('o', 'ő');
var json = JSON.stringify(users);
var bytes100k = new Uint8Array(numbers100k);
var floats100k = new Float64Array(numbers100k);
var date = new Date(1735689600000);
var address = 'https://example.com/shop/items/42?sort=price&page=2#top';
var proxy = new Proxy({ ...user }, { get: (target, key, receiver) => Reflect.get(target, key, receiver) });
var money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
var day = new Intl.DateTimeFormat('en-US');
var collator = new Intl.Collator('en');
var base64 = btoa(text70k);

if (typeof document === 'undefined') {
  var [assert, crypto, path, querystring, util, zlib] = 'assert crypto path querystring util zlib'.split(' ').map(require);
  var buffer70k = Buffer.from(text70k);
  var copy70k = Buffer.from(text70k);
  var hex = buffer70k.toString('hex');
  var zipped = zlib.gzipSync(buffer70k);
  var twins = users.map((each) => ({ ...each }));
  var emitter = new (require('events'))().on('data', () => {}).on('data', () => {});
} else {
  var markup = names.map((name) => `<li class="item" id="${name}"><a href="#${name}">${name}</a></li>`).join('');
  var list = document.body.appendChild(document.createElement('ul'));
  list.innerHTML = markup;
  var box = document.body.appendChild(document.createElement('div'));
  var button = document.body.appendChild(document.createElement('button'));
  button.addEventListener('click', () => {});
}

var keyed = (count) => names.slice(0, count).reduce((made, name, index) => ((made[name] = index), made), {});
var table60 = keyed(60);
var parsed60 = JSON.parse(JSON.stringify(table60));
var parsed = JSON.parse(JSON.stringify(table));
var spread = { ...table };
var byId = {};
for (const each of users) byId[each.id] = each;
var digits = numbers.map(String);
var store = { numbers10k, map, words: /\w+/g };
class Finder {
  #pattern = /zebra/i;
  byPrivate(text) {
    return this.#pattern.exec(text);
  }
  get byGetter() {
    return this.#pattern;
  }
}
Finder.prototype.inherited = /zebra/i;
var finder = new Finder();
