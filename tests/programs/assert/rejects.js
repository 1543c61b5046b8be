const assert = require('assert');

let turn = 0;
(function count() {
  if (turn++ < 20) Promise.resolve().then(count);
})();

const error = new RangeError('no');
const thenable = { then: (_, reject) => reject(error), catch() {} };
const sources = [
  () => Promise.reject(error),
  () => Promise.resolve(),
  () => () => Promise.reject(error),
  () => () => Promise.resolve().then(() => {}),
  () => thenable,
  () => ({ then() {} }),
  () => () => 1,
  () => () => {},
  () => () => ({}),
  () => () => { throw error; },
  () => null,
];

for (const method of ['rejects', 'doesNotReject']) {
  for (const source of sources) {
    for (const expectation of [[], [RangeError], [/yes/]]) {
      const label = `${method} ${source} ${expectation.map((item) => item.name || item)}`;
      assert[method](source(), ...expectation).then(
        () => console.log(turn, label, 'passes'),
        (failure) => console.log(turn, label, failure.code, failure.message),
      );
    }
  }
}
