import { clearImmediate, setImmediate } from './internal/immediates';
import { clearInterval, clearTimeout, setInterval, setTimeout } from './internal/timers';

export default {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return require<typeof import('./timers/promises')>('./timers/promises').default;
  },
};
