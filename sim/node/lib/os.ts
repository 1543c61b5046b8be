// Only what is the same on every machine, or comes from the world.
import { unmodelled } from './internal/unmodelled';

const availableParallelism = (): number => binding('run').cores();

/** Programs count these; the world says nothing else about them. */
const describeCore = (): object => unmodelled('os.cpus()[]', ['model', 'speed', 'times']);

export default {
  availableParallelism,
  cpus: () => Array.from({ length: availableParallelism() }, describeCore),
  endianness: () => 'LE',
  platform: () => 'linux',
  type: () => 'Linux',
  EOL: '\n',
  devNull: '/dev/null',
};
