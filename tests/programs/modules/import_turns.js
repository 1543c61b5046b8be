// How many microtask turns an import takes, the first time and again.
let turn;
globalThis.mark = (what) => console.log(' ', what, 'at turn', turn);
async function measure(id) {
  console.log(id);
  turn = 0;
  (async () => { while (turn < 40) await turn++; })();
  import(id).then(() => mark('done'), () => mark('failed'));
  await new Promise((done) => setImmediate(done));
}
(async () => {
  for (const name of ['cyclic.mjs', 'branch.mjs', 'named.cjs', 'throws.js', 'bad_link.mjs', 'bad_syntax.mjs', 'missing.mjs']) {
    await measure(`./_files/${name}`);
    await measure(`./_files/${name}`);
  }
  await measure('node:events');
})();
