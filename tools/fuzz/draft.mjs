// What the generators share. Their programs may race: each real order is held against all that are possible.
import { seededRandom } from './random.mjs';

/** @typedef {() => string} Maker */

/** A program being made up. Each callback first prints a number of its own. */
export class Draft {
  /** The statements to choose from, each with its weight. @type {[number, Maker][]} */
  kinds = [];
  #random;
  #labels = 0;
  #depth = 0;
  #left;

  /** @param {number} seed */
  constructor(seed) {
    this.#random = seededRandom(seed);
    this.#left = 8 + this.below(12);
  }

  below = (/** @type {number} */ count) => Math.floor(this.#random() * count);
  chance = (/** @type {number} */ odds) => this.#random() < odds;
  /** @type {<T>(...options: T[]) => T} */
  oneOf = (...options) => options[this.below(options.length)];
  /** A statement that prints a new label, and those expressions. @param {string[]} values */
  say = (...values) => `console.log(${[`'L${++this.#labels}'`, ...values].join(', ')});`;

  /** @param {string[]} values */
  block = (...values) => {
    const first = this.say(...values);
    const count = ++this.#depth > 3 ? 0 : this.below(3);
    const rest = Array.from({ length: count }, this.statement);
    this.#depth--;
    return [first, ...rest].join(' ').trim();
  };
  /** @param {string[]} values */
  callback = (parameters = '', ...values) => `(${parameters}) => { ${this.block(...values)} }`;

  statement = () => {
    if (this.#left-- <= 0) return '';
    let drawn = this.#random() * this.kinds.reduce((sum, [weight]) => sum + weight, 0);
    return (this.kinds.find(([weight]) => (drawn -= weight) < 0) ?? this.kinds[0])[1]();
  };

  /** Each program draws on a few areas only, so that the APIs of each meet. @param {Maker[][]} areas */
  drawOn(areas) {
    const favourite = this.oneOf(...areas);
    for (const area of areas.filter((each) => each === favourite || this.chance(0.2))) this.add(area, 1);
  }

  /** @param {Maker[]} area @param {number} weight */
  add(area, weight) {
    for (const make of area) this.kinds.push([weight / area.length, make]);
  }

  /** @param {string[]} prelude */
  finish(...prelude) {
    const statements = Array.from({ length: 3 + this.below(4) }, this.statement);
    return `${[...prelude, ...statements].filter(Boolean).join('\n')}\n`;
  }
}

/** What both runtimes have. @param {Draft} draft @param {Maker} promise @returns {Maker[]} */
export function languageAndTimers({ say, block, callback, oneOf }, promise) {
  const delay = () => oneOf(0, 0, 1, 2, 5, 20);
  return [
    () => `queueMicrotask(${callback()});`,
    () => `Promise.resolve().then(${callback()}).then(${callback()});`,
    () => `${promise()}.then(${callback()}).finally(${callback()});`,
    () => `Promise.${oneOf('all', 'race', 'any', 'allSettled')}([${promise()}, ${promise()}]).then(${callback()});`,
    () => `(async () => { ${say()} await ${promise()}; ${block()} })();`,
    () => `(async () => { for await (const _ of (async function* () { yield ${promise()}; })()) { ${block()} } })();`,
    () => `last = setTimeout(${callback()}, ${delay()});`,
    () => `setTimeout(${callback()}, ${delay()});`,
    () => `{ let n = 2; const id = setInterval(() => { if (--n === 0) clearInterval(id); ${say()} }, ${delay()}); }`,
    () => oneOf('clearTimeout(last);', 'for (const end = performance.now() + 3; performance.now() < end; );'),
  ];
}
