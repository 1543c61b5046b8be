// What code passes its arrays through while a search watches shared memory. See sim/js/counting/element_sites.h.
import { keepLeft, takeLeft } from './left_operands';
import { addToMeter } from './work';

const { touch } = binding('atomics');
const { imul } = Math;
const { isView } = ArrayBuffer;
const unwatched = new WeakSet<object>();

function tell(view: unknown, index?: number): void {
  if (isView(view) && !unwatched.has(view) && !touch(view, index)) unwatched.add(view);
}

const [allTold, thenEvery] = [1000, 251];
const slots = 1 << 12;
const [uses, repeats] = [new Int32Array(slots), new Int32Array(slots)];

/** A hot loop that keeps using the same few elements need not tell of each round. */
function isWorthTelling(site: number, index: number): boolean {
  const use = (imul(site, 0x9e3779b1) + index) | 0;
  const slot = use & (slots - 1);
  if (uses[slot] !== use) repeats[slot] = 0;
  uses[slot] = use;
  return ++repeats[slot] <= allTold || repeats[slot] % thenEvery === 0;
}

export function watchSharedElements(): void {
  addToMeter({
    left: keepLeft,
    element(site: number, index: unknown) {
      const view = takeLeft(site);
      if (typeof index === 'number' && isView(view) && isWorthTelling(site, index)) tell(view, index);
      return index;
    },
    elements(_site: number, view: unknown) {
      tell(view);
      return view;
    },
  });
}
