// The turns that importing a builtin takes, the first time and again.
async function measure() {
  let turn = 0;
  (async () => { while (turn < 40) await turn++; })();
  import('node:path').then(() => console.log('imported at', turn));
  import('./absent.mjs').catch(() => console.log('failed at', turn));
}
measure();
setImmediate(measure);
