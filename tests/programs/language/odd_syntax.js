// Legal code that is easy to break by inserting text. Each line gives the same value, and reads back as it was written.
const prelude = 'var a = [1, 2], o = { a, r: /b/ }, t = {}, key = "k", n = 2n, s = "a text that is long enough: b";';
const forms = String.raw`
  return[...a]¶[0]
  var f = () => {}¶[...a].length; return f
  var x = n++¶*n; return x
  var x = n * n--¶;[x] = [x]; return x
  var x = n * function () {}¶.length
  return n<!--n¶*n
  return n/n/n
  return n * n /* c */ // d¶
  return typeof[...a]+void{...o}
  for(var k in{...o})return k
  for (var k = 1 in t); return k
  for (t[key] of a); for (t[key + 1] in o); [t[key + 2]] = a; ({ a: t[key + 3] = 1 } = o); return t
  for (var async of a); for (let in o); return [async, let]
  if (a) function g() { return 1 } return g()
  if (!a); else function g() { return [] } return g()
  l: function g() {} m: n: for (;;) { if (a) break m; new Error } return g.name
  for (;;) { if (a) { break } let¶x = new Error } return 1
  do; while (0) return String(1)
  do if (a) t = {}; while (0) t = []; return t
  switch (1) { case 1: let x = []; default: function g() { return x } case 2: return g() }
  switch (1) { case 1: /b/.test(s); case 2: (a).push([]) } return a
  try { throw 1 } catch (e) { var e = 2 } return e
  try { throw 1 } catch (e) { 'use strict'; with (o) return e }
  try { throw a } catch ([e, ...f]) { return [e, f] }
  try { throw 1 } catch (\u0065) { return e }
  try { throw null } catch (错) { return 错 }
  return (function () { 'a'¶'use strict'¶return this })()
  return (function () { "use strict" })().x.y()
  (function () { a; a })()¶(function () {})()
  (() => { a; a })()¶(function () {})()
  (function () { a; a }())¶(function () {})()
  !function () { a; a }()()
  (function () { a; a }).call()()
  const { x } = (() => { a; return null })()
  return (() => ({}) ? 1 : 2)() + (() => t = 3)() + (x => y => x ?? y)()(4)
  return (a ? x => ({}) : x => [])(1)
  function* g() { t[yield] = yield¶[...a]; o.r.exec(yield); a ? yield : yield [] } return [...g()]
  function* g() { return n * (yield) + (yield* [...a]) } return [...g()]
  class A { #p = a; static q = /b/; m() { return Math.max(...this.#p) + A.q.exec(s).index + (#p in this) } } return new A().m()
  class A extends Array { constructor() { super(...a); super.push(...a); super[key] = 1; this[key] ||= 2 } } return new A
  class A { x = [...a]¶y = () => a¶static { t[key] = {...o} } 'z' = n * n } return [new A, t]
  class A extends [...[Array]][0] {} return new A(2)
  return new [...a].constructor(2)
  return new new Function('this.x = [...arguments]')(...a)
  return [o?.r.exec(s), o.none?.exec(missing), o.r?.exec?.(s), o.none?.[missing].exec(s), t.x?.push(...missing)]
  return [Math.max(...o?.a), [...o?.['a']], o?.a?.map(String), t.x?.[missing].map(String), delete a.push(...a)]
  return [/\é|[)/]|😀/.exec(s), /(?<名>b)\k<名>?😀?/u.exec(s).groups, /[*/]/.exec(s), /=/.exec(s)]
  var 𠮷 = a, é = { ü: a, 'x)': a }; return [Math.max(...𠮷), Math.max(...é.ü), Math.max(...é['x)']), Math.max(...é["\u00fc"])]
  return [Math.max(/* c */ ...a), Math.max(... /* c */ a), Math.max(...a,), a.map(/* c */ String), o.r.exec(/* c */ s)]
  return [o.r.exec(), o.r.exec(...[s]), a.map(...[String]), o.r.exec(s = 'b'), o.r.exec((s, s)), Array(...a), new Set]
  t[key, 'j'] = 1; t[key = 'i'] = 2; t[[...a]] = 3; t[n * n] = 4; t[a ? key : {}] **= 2; (t[key]) = 5; return t
  t[key] = function () { return new Error().stack.split('\n')[1].split('(')[0] }; return t[key]()
  t.x = a ? [] && (() => new Error().stack.split('\n')[1].split('(')[0]) : []; return (0, t.x)()
  t.x = () => new Error().stack.split('\n')[1].split('(')[0]; return (0, t.x)()
  var { f = () => {}, g = class {} } = {...t}; t.h ??= () => {}; return [f.name, g.name, t.h.name]
  return { ...o, __proto__: null, get x() { return 1 }, async *[key]() {}, get() {}, set: 1, async: 2 }
  return (function (x, y = () => x) { var x = 2; return [y(), arguments.length, Math.max(...arguments)] })(1)
  return (function (x) { x = 2; return [...arguments] })(1)
  return (function () { return new.target })() ?? (function () { return arguments.callee.length })()
  with (o) with (t) { for (;;) { a.push(...a); break } return r.exec(s).index }
  if (a) with (o) a; else return 1; return 2
  Math.max(...later); let later = a
  var e = eval; return [eval('var v = [...a]; v'), v, e('typeof a'), eval(...['typeof a'])]
  return Object.keys(t = { ...a, ...'ab', ...null }) + [,...a,,].length
  var yield = a, await = a, of = a, get = a; for (of of [...of]); return Math.max(...yield) + Math.max(...await) + of
  return 010 * 2 + 1..toString().length + 0b1n.toString()
  { using x = null; for (using y of [null]) if (y); return String(x) }`
  .trim()
  .split(/\n\s*/);

const { inspect } = require('util');
for (const form of forms) {
  const code = form.replaceAll('¶', '\n');
  try {
    const run = new Function(prelude + code);
    console.log(form, `${run}`.includes(code));
    console.log(inspect(run()));
  } catch (error) {
    console.log(form, error.name, error.message);
  }
}
