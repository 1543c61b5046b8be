// V8's errors quote the expression that failed. Each rewritten form must read as it was written, wherever it stands.
const prelude = `const list = [1, 2], big = 3n, text = 'a text that is long enough to be measured', digit = /\\d/;
  const box = { list, digit }, table = {}, key = 'k'; let note = '';`;
const expressions = String.raw`
  Math.max(...list); Math.max(...box.list); [].push(...box.none); Math.max.apply(null, list); [...list]; [...box.none]
  [0, ...new Map()]; ({ ...box }); [[...list]]; [...list].map(String); [...list].join(); [...list].find(Boolean)
  [...list].sort().slice(1); [...list].length; [...text].reverse().join('').split(' '); list.map(Number); box.map(String)
  big * big; big + big; -big * big % big; (big ** big).toString(); (big * big).toString().split(''); list[big - big]
  digit.exec(text); box.digit.exec(text); box.exec(text); box.list.exec(text); /\d/.exec(text); /(é)|\)/.exec(text)
  new RegExp('z').exec(text); new Map().exec(text); new Set(list); new Set(big); Array(2); new Uint8Array(list)
  table[key] = null; table[key] ??= 1; note += 'x'; new Set().add(1); key ? [] : {}; key ? null : []; !key ? [] : key ? null : {}
  key && [...list]; (key, big * big); (function () {}); (function () { list.at(0); if (key); text.trim(); })()
  (() => {})(); (() => null)(); (() => new Set().add(1)); (class { static { for (;;) break; } })`
  .trim()
  .split(/\n\s*|(?<!\{[^}]*); /);
const places = String.raw`@(); @.no(); @.no.no(); @[0](); @?.no(); @.no?.().no(); @.toString().no(); box[@](); new @; new @.no
  @${'``'}; ${'`${@}`'}.no(); [@].no(); ({ a: @ }).no(); (!@)(); (@ || 0)(); (0, @)(); (box.a = @)(); (await @)(); String(@).no()
  for (const a of @); for (const [a] of @); for (const { a } of [@]); for await (const a of @); for (const a in @) a()
  const [a] = @; const [[a]] = @; const { a } = @; const { a: { b } } = @; const {} = @; [box.a] = @; ({ a: box.a } = @)
  const [[a] = @] = []; const { a: { b } = @ } = {}; (({ a } = @) => {})(); (([a] = @) => {})(); [...@]; [0, ...@]
  String(...@); String(...@, 0); new String(...@); yield* @; class A extends @.no {}; new Map(@); Array.from(@, 1)`.split(/\n\s*|; /);

const AsyncGenerator = async function* () {}.constructor;
(async () => {
  for (const place of places) {
    for (const expression of expressions) {
      const code = place.replace('@', `(${expression})`);
      try {
        for await (const _ of AsyncGenerator(`${prelude} ${code};`)());
      } catch (error) {
        console.log(code, '->', error.message);
      }
    }
  }
})();
