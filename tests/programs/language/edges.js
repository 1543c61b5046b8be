const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.name); } };
// The library's first load can come with the stack all but full.
(function dive() { try { dive(); } catch { require('util').inspect({}); } })();
console.log({ still: 'works' });
attempt(() => Buffer.prototype.inspect.call(5, 'a', {}));
attempt(() => new ArrayBuffer(2 ** 50));
attempt(() => { with (new Proxy({ list: [1, 2] }, { has: () => true })) return list.map((item) => item * 2); });
attempt(() => (function () { 'use asm'; function f() { return 1; } return f; })()());
attempt(() => [navigator.userAgent, require('tty').isatty(1), process.features.require_module]);
require('fs').readFile('missing', (error) => {
  console.log(error);
  setInterval(function () { console.log(typeof this._idleStart); this._repeat = null; }, 1);
});
