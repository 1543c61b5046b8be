// Seeded inputs, and a way to print a result or the error in its place.
let state = 1;

/** A whole number from 0 up to, but not including, `limit`. */
function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

const oneOf = (items) => items[below(items.length)];
const listOf = (most, make) => Array.from({ length: below(most + 1) }, make);
const textOf = (most, pieces) => listOf(most, () => oneOf(pieces)).join('');

function attempt(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, 'throws', error.name, error.code, error.message);
  }
}

/** Tries each function, labelled with its own source. */
const attemptEach = (...actions) => actions.forEach((action) => attempt(String(action), action));

module.exports = { below, oneOf, listOf, textOf, attempt, attemptEach };
