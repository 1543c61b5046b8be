// Step counters are inserted into every function and loop. None of that may show.
function strict() { /* first */ 'use strict'; return this; }
function unterminated() { 'use strict' // no semicolon
  return this }
function notADirective() { 'use strict'.length; return typeof this; }
console.log(strict(), unterminated(), notADirective());

for (const form of [
  (x) => x, async (x) => ({ x }), (x) => (y) => x ? y : x, function* () { do yield; while (0) }, function () {},
  class A { static { for (;;) break; } get x() { return 1; } f = () => this },
  () => { a: b: while (Date.now() < 0) continue; for (const k in {}) ; if (a) for(;;)x(); else y() },
  (a = () => 1) => `${() => { while (0); }} () => {}`,
  new Function('a', 'b = () => 1', 'while (a) a--'), eval('(() => /=>{/)'),
  (a) => { if(a)throw a; else if(a)for(;;)a=[]; switch(a){case 1:a={};default:} try{}catch{} return a?{}:[] },
  Math.random, JSON.parse, [].sort, Function.prototype.toString,
]) console.log(String(form));

if (false) while (true) console.log('never'); else console.log('the else keeps its if');
let rounds = 0;
outer: for (let i = 0; i < 3; i++) do{ rounds++; continue outer }while(true)
console.log(rounds, eval('for (let i = 0; i < 3; i++) i * 2'), eval('1; while (false);'), (() => (1, 2))());
const local = 'direct';
console.log(eval('(() => local)()'), eval(7), Object.getOwnPropertyNames(globalThis).filter((name) => name.startsWith('__')));

const place = () => { for (const _ of [0]) return new Error().stack.split('\n').slice(1, 3).map((line) => line.match(/\d+:\d+/)[0]); }; (() => console.log('é😀', place()))();
Error.prepareStackTrace = (error, sites) => sites;
(() => { const [site] = new Error().stack; console.log(site.getLineNumber(), site.getColumnNumber(), site.getFileName() === __filename); })();

function deep() { deep(); }
try { deep(); } catch (error) { console.log(error.name); }
