// Only what is the same on every machine, or comes from the world.
import { refuse } from './internal/refuse';

const availableParallelism = (): number => binding('process').cores();

/** Programs count these; the world says nothing else about them. */
function describeCore(): object {
  const core = {};
  for (const key of ['model', 'speed', 'times']) {
    Object.defineProperty(core, key, { enumerable: true, get: () => refuse(`os.cpus()[].${key}`) });
  }
  // Printing does not call getters.
  return Object.defineProperty(core, Symbol.for('nodejs.util.inspect.custom'), { value: () => refuse('os.cpus()[]') });
}

export default {
  availableParallelism,
  cpus: () => Array.from({ length: availableParallelism() }, describeCore),
  endianness: () => 'LE',
  platform: () => 'linux',
  type: () => 'Linux',
  EOL: '\n',
  devNull: '/dev/null',
};
