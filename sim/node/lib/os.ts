// One imaginary Linux machine, the same everywhere. Only its number of cores comes from the world.
import { refuse } from './internal/refuse';
import { defineLazy } from './internal/surface';
import process from './process';

const gibibyte = 2 ** 30;
const user = { uid: 1000, gid: 1000, username: 'user', homedir: '/home/user', shell: '/bin/sh' };

const availableParallelism = (): number => binding('run').cores();

function describeCore(): object {
  const core = { model: 'Virtual CPU', speed: 3000 };
  // How busy each core has been is not known, and a made-up figure would mislead a program that watches its load.
  return Object.defineProperty(core, 'times', { enumerable: true, get: () => refuse('os.cpus()[].times') });
}

const loopback = (address: string, netmask: string, family: string, bits: number): object => ({
  address,
  netmask,
  family,
  mac: '00:00:00:00:00:00',
  internal: true,
  cidr: `${address}/${bits}`,
});

const os = {
  arch: () => process.arch,
  availableParallelism,
  cpus: () => Array.from({ length: availableParallelism() }, describeCore),
  endianness: () => 'LE',
  freemem: () => 8 * gibibyte,
  getPriority: () => 0,
  homedir: () => process.env.HOME ?? user.homedir,
  hostname: () => 'localhost',
  loadavg: () => [0, 0, 0],
  machine: () => 'x86_64',
  networkInterfaces: () => ({
    lo: [
      loopback('127.0.0.1', '255.0.0.0', 'IPv4', 8),
      { ...loopback('::1', 'ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff', 'IPv6', 128), scopeid: 0 },
    ],
  }),
  platform: () => 'linux',
  release: () => '6.1.0',
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp').replace(/(.)\/$/, '$1'),
  totalmem: () => 16 * gibibyte,
  type: () => 'Linux',
  uptime: () => process.hrtime()[0],
  userInfo: (options?: { encoding?: unknown }) =>
    options?.encoding === 'buffer' ? refuse('os.userInfo with buffers') : { ...user },
  version: () => '#1 SMP',
  EOL: '\n',
  devNull: '/dev/null',
};

defineLazy(os, 'constants', () => require<object>('./internal/os_constants.json'));

export default os;
