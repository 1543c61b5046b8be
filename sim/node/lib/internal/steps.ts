// `loopsim:steps`: the scenario steps that are not a call of Node's. Only a lowered scenario can load it.

import { queueWork } from './pool';

export default {
  block: binding('run').block,
  pool: (ms: number, done: () => void): void => queueWork(done, ms),
};
