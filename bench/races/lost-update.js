// Two deposits each read the balance, wait for a write, and store. The second starts later, so it is usually safe.
const { stat } = require('fs/promises');
const { setTimeout: sleep } = require('timers/promises');
let balance = 0;
async function deposit(amount) {
  const before = balance;
  await stat(__filename);
  balance = before + amount;
}
Promise.all([deposit(10), sleep(4).then(() => deposit(20))]).then(() => console.log(balance === 30 ? 'ok' : 'BAD'));
