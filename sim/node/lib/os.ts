// Only what is the same on every machine, or comes from the world.
import { unmodelled } from './internal/unmodelled';

const availableParallelism = (): number => binding('run').cores();

/** Programs count these; the world says nothing else about them. */
const describeCore = (): object => unmodelled('os.cpus()[]', ['model', 'speed', 'times']);

function tmpdir(): string {
  const { TMPDIR, TMP, TEMP } = require<typeof import('./process')>('./process').default.env;
  return (TMPDIR || TMP || TEMP || '/tmp').replace(/(?<=.)\/$/, '');
}

export default {
  availableParallelism,
  cpus: () => Array.from({ length: availableParallelism() }, describeCore),
  endianness: () => 'LE',
  platform: () => 'linux',
  tmpdir,
  type: () => 'Linux',
  EOL: '\n',
  devNull: '/dev/null',
};
