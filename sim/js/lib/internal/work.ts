// Charges for work that counts no steps of its own. A step is a nanosecond; bench/work.mjs holds rates against real ones.

const { min } = Math;
const { assign } = Object; // From before it is charged.

export function charge(steps: number): void {
  const mostAtOnce = 2 ** 30;
  for (let left = steps; left >= 1; left -= mostAtOnce) {
    if ((__steps[0] -= min(left, mostAtOnce) | 0) < 0) __steps.refill();
  }
}

/** Gives instrumented code more functions to call. It takes no time, since not every run has the same ones. */
export const addToMeter = (functions: object): void => void assign(__steps, functions);

/** What the library's APIs take in the real runtime, on top of the built-ins that ours call. */
export const rates = {
  buffer: 100,
  zeroedByte: 0.04,
  path: 60,
  url: 200,
  urlCharacter: 2,
  queryPair: 150,
  header: 300,
  inspectedObject: 700,
  comparedObject: 150,
  exception: 3000,
  stackFrame: 1000,
  // Of a page.
  node: 130,
  linking: 100,
  connecting: 60,
  visit: 5,
  attribute: 250,
  selectorTest: 15,
  listItem: 25,
  listener: 100,
  dispatch: 1000,
  markupCharacter: 3,
  storage: 600,
};
