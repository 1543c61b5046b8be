// What the console shows of values, and what the APIs say of bad arguments.
console.log(1, -0, NaN, 2n, null, undefined, 'a%sb', Symbol('s'), {}, [1, 2], new Map([[1, 2]]), new (class Own {})());
console.log(() => 1, /a/g, Promise.resolve(), new Uint8Array(3), new ArrayBuffer(2), new Proxy({}, {}), Object.create(null));
console.log(typeof setImmediate, typeof process, typeof require, typeof SharedArrayBuffer, typeof WebSocket, String(window));
onerror = (message, file, line, column) => (console.log(message, line, column), true);
setTimeout(() => { throw new TypeError('boom'); });
setTimeout(() => reportError('text'));
for (const act of [
  () => queueMicrotask(1), () => requestAnimationFrame(1), () => AbortSignal.timeout(-1), () => new URL('x'), () => atob('a'),
  () => new TaskController({ priority: 'x' }), () => new MessagePort(), () => performance.measure('m', 'none'),
  () => new URL('b?q=1', 'http://a/').searchParams.get('q'), () => new TextDecoder().decode(new TextEncoder().encode('你好')),
  () => btoa(atob('aGk=')), () => AbortSignal.any([AbortSignal.abort()]).reason.message, () => crypto.randomUUID().length,
  () => (localStorage.clear(), (localStorage.a = 1), JSON.stringify(localStorage) + localStorage.length),
  () => performance.measure('m', { start: 1, end: 4 }).duration,
]) {
  try { console.log(act()); } catch (error) { console.log(error.name, error.message); }
}
