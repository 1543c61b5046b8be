// A search box shows whichever answer came last. The first query is slower, but is sent well before the second.
const { setTimeout: sleep } = require('timers/promises');
let shown;
async function search(query, steps) {
  for (const ms of steps) await sleep(ms);
  shown = query;
}
Promise.all([search('a', [10, 12]), sleep(15).then(() => search('ab', [10]))]).then(() =>
  console.log(shown === 'ab' ? 'ok' : 'BAD'),
);
