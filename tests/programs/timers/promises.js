const { setTimeout: sleep, setImmediate: turn, setInterval: every, scheduler } = require('timers/promises');
function ruler(name) {
  let chain = Promise.resolve();
  for (let i = 1; i <= 9; i++) chain = chain.then(() => console.log(name, i));
}
const show = (error) => console.log(error.name, error.code, error.message, error.cause);
(async () => {
  for (const bad of [() => sleep('1'), () => sleep(1, 0, null), () => sleep(1, 0, { signal: 1 }), () => turn(0, { ref: 1 }), () => every(1, 0, []).next()]) {
    await bad().catch(show);
  }
  await scheduler.wait(1, { signal: AbortSignal.abort('early') }).catch(show);

  const settles = turn('value', { signal: new AbortController().signal }).then(console.log);
  await turn();
  await settles;

  const stop = new AbortController();
  sleep(1e6, 0, { signal: stop.signal }).catch(show);
  every(1e6, 0, { signal: stop.signal }).next().catch(show);
  stop.abort('late');
  ruler('abort');
  await turn();

  let rounds = 0;
  for await (const value of every(30, 'round')) {
    console.log(value);
    if (++rounds === 2) break;
  }
  console.log(process.getActiveResourcesInfo().includes('Timeout'));
})();
