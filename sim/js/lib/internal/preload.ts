// Loads into the snapshot files that a program is likely to need. A run must not be able to tell, so the steps that a
// file's loading counts are kept as a debt, and charged when the run first asks for the file.

import { allLoaded, loadUnit, watchLoading } from './loader';
import { isOrdinary } from './sizes';
import { packApis } from './surface';
import { charge } from './work';

interface Debt {
  steps: number;
  /** The files that it asked for while it loaded. */
  needs: string[];
}

const debts: Record<string, Debt | undefined> = Object.create(null);

function pay(id: string): void {
  const debt = debts[id];
  if (!debt) return;
  debts[id] = undefined;
  for (let index = 0; index < debt.needs.length; index++) pay(debt.needs[index]);
  charge(debt.steps);
}

const isPlain = (value: unknown): value is object =>
  isOrdinary(value) && Object.getPrototypeOf(value) === Object.prototype;
const isLarge = (value: unknown) => isPlain(value) && Object.keys(value).length >= 8;

// V8 keeps a shape for each member that an object was given in turn, until the object is used as a prototype.
function compact(object: unknown): void {
  if (!isPlain(object)) return;
  const members = Object.values(Object.getOwnPropertyDescriptors(object)).map(({ value }) => value);
  for (const each of [object, ...members.filter(isLarge)]) Object.create(each).isUsed = true;
}

export function preload(ids: string[]): void {
  const { stepsSoFar } = binding('realm');
  const loading: Debt[] = [{ steps: 0, needs: [] }];
  let booked = stepsSoFar();
  const book = () => {
    loading[loading.length - 1].steps += stepsSoFar() - booked;
    booked = stepsSoFar();
  };
  watchLoading({
    asked: (id) => void loading[loading.length - 1].needs.push(id),
    began(id) {
      book();
      loading.push((debts[id] = { steps: 0, needs: [] }));
    },
    ended() {
      book();
      loading.pop();
    },
  });
  for (const id of ids) if (!loadUnit(id)) throw new Error(`the library has no file ${id}`);
  packApis();
  for (const loaded of allLoaded()) compact(loaded);
  watchLoading({ asked: pay });
}
