// The expressions that loopsim passes through its meter mean what they did, and read as they did.
const show = (...values) => console.log(values.map(String).join(' '));
let [a, b, c] = [2n, 3n, 5n];

async function operators() {
  show(a + b * c, (a + b) * c, a ** b ** a, (-a) ** b, a - b - c, (c / a) * b, c % b, a << b >> a, -a * b, typeof a + b);
  show((await a) * b, a * (await b), await a + await b, a + b in { 5: 1 }, a < b + c, a ?? b * c, !a + !b);
  a *= b += c;
  a **= 2n
  b -= a++
  ;[c] = [a %= b]
  show(a, b, c);
  const order = [];
  const noted = (name) => ({ valueOf: () => (order.push(name), 2n) });
  show(noted('left') * noted('right'), order);
  try {
    a * order.length;
  } catch (error) {
    show(error.message);
  }
  return(a)*b;
}

function spreads() {
  let first, rest, target = {};
  [first, ...rest] = [...'abc'];
  ({ first, ...rest } = { ...{ first, rest } });
  [...target.all] = [...[1, 2], ...[3]];
  for ([first, ...rest] of [[...target.all]]) show(first, rest);
  show((([...all]) => [...all, 4])(rest), (({ ...all }) => ({ ...all }))({ key: 1 }).key);
  for (const fail of [() => [...first], () => Math.max(...undefined), () => [...rest].missing()]) {
    try {
      fail();
    } catch (error) {
      show(error.message);
    }
  }
  return[...rest];
}

function matches() {
  const database = { rows: 2, exec(query) { return this.rows + query; } };
  const digits = /(\d)+/g;
  show(database.exec('!'), database?.exec('?'), /b/.exec('abc').index, new RegExp('c').exec(`abc`).index);
  for (let match; (match = digits.exec('12 and some more text, then 345')); ) show(match[0], digits.lastIndex);
}

function scopes() {
  const asked = new Set();
  const scope = new Proxy({ n: 0, self() { return this; } }, { has: (_, name) => asked.add(name) });
  let result;
  outer: with (scope) for (;;) with ({ m: 1 }) if ((n += m) > 2) { self().kept = () => n; break outer; }
  if (!asked.size) with (scope) n++; else result = 'else';
  show(scope.n, scope.kept(), result, [...asked]);
}

for (const each of [operators, spreads, matches, scopes]) show(each, each());
