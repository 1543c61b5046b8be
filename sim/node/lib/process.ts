import EventEmitter from './events';
import { elapsedMs } from './internal/clock';
import { invalidArgType, outOfRange } from './internal/errors';
import { exit, setExitCode, state } from './internal/exit';
import { atStart } from './internal/loader';
import { loadBuiltin } from './internal/modules/builtins';
import { profile, versions } from './internal/profile';
import { refuse } from './internal/refuse';
import { pipeFor, standardInput } from './internal/stdio';
import { defineLazy, ownProxy, withOnly } from './internal/surface';
import { nextTick } from './internal/ticks';
import { validateString } from './internal/validate';

const native = binding('process');
const uncaught = () => require<typeof import('./internal/uncaught')>('./internal/uncaught');
const warnings = () => require<typeof import('./internal/warnings')>('./internal/warnings');

function createEnv(): Record<string, string | undefined> {
  const store = (values: Record<PropertyKey, unknown>, name: PropertyKey, value: unknown): boolean => {
    if (name === 'TZ' && !/^(Etc\/)?(UTC|GMT)$/.test(`${value}`)) refuse('a time zone other than UTC (process.env.TZ)');
    values[name] = `${value}`;
    return true;
  };
  const env = ownProxy<Record<string, string>>({}, { set: store });
  for (const [name, value] of native.environment()) env[name] = value;
  return env;
}

// The monotonic clock began with the machine, not with the process.
const secondsSinceBoot = 1000;
const elapsedNs = (): number => Math.round(elapsedMs() * 1e6);

function hrtime(since?: unknown): [number, number] {
  const [seconds, nanoseconds] = since === undefined ? [0, 0] : timeTuple(since);
  const span = elapsedNs() + (secondsSinceBoot - seconds) * 1e9 - nanoseconds;
  return [Math.floor(span / 1e9), ((span % 1e9) + 1e9) % 1e9];
}
hrtime.bigint = (): bigint => BigInt(elapsedNs()) + BigInt(secondsSinceBoot * 1e9);

function timeTuple(time: unknown): number[] {
  if (!Array.isArray(time)) throw invalidArgType('time', 'an instance of Array', time);
  if (time.length !== 2) throw outOfRange('time', '2', time.length);
  return time;
}

function getActiveResourcesInfo(): string[] {
  const loop = binding('loop');
  const { requests } = require<typeof import('./internal/pool')>('./internal/pool');
  return [
    ...[...requests].map((request) => request.name),
    ...require<typeof import('./internal/handles')>('./internal/handles').handleNames(),
    ...Array(loop.timerRefs()).fill('Timeout'),
    ...Array(loop.immediateRefs()).fill('Immediate'),
  ];
}

const execPath = '/usr/local/bin/node';
let directory: string;

/** Holds a member's place in the order until the run starts. */
const toCome = undefined as unknown;

const members = {
  title: 'node',
  version: `v${versions.node}`,
  versions: { ...versions },
  arch: 'x64',
  platform: 'linux',
  release: { name: 'node' },
  features: withOnly({ require_module: profile.requiresEsModules }, 'process.features'),
  env: toCome as ReturnType<typeof createEnv>,
  argv: toCome as string[],
  argv0: 'node',
  execArgv: [],
  execPath,
  pid: toCome as number,
  ppid: 1,
  cwd: () => directory,
  uptime: () => elapsedMs() / 1000,
  hrtime,
  nextTick,
  exit,
  getActiveResourcesInfo,
  emitWarning: (warning: unknown, type?: unknown, code?: unknown): void => warnings().emitWarning(warning, type, code),
  setUncaughtExceptionCaptureCallback: (callback: unknown): void => uncaught().setCaptureCallback(callback),
  hasUncaughtExceptionCaptureCallback: (): boolean => uncaught().hasCaptureCallback(),
  getBuiltinModule(id: unknown): unknown {
    validateString(id, 'id');
    return loadBuiltin(id);
  },
};

interface SetByPrograms {
  mainModule?: unknown;
  noDeprecation?: boolean;
  throwDeprecation?: boolean;
}

// Its class has this name, too.
const Process = class process extends EventEmitter {};

const accessors = {
  get exitCode(): unknown {
    return state.code;
  },
  set exitCode(code) {
    setExitCode(code);
  },
  get _exiting() {
    return state.exiting;
  },
  get stdin() {
    return standardInput();
  },
  get stdout() {
    return pipeFor(1);
  },
  get stderr() {
    return pipeFor(2);
  },
  [Symbol.toStringTag]: 'process',
};

const process = Object.assign(new Process(), members) as InstanceType<typeof Process> &
  typeof members &
  typeof accessors &
  SetByPrograms;
Object.defineProperties(process, Object.getOwnPropertyDescriptors(accessors));
defineLazy(
  process,
  'allowedNodeEnvironmentFlags',
  () => require<typeof import('./internal/allowed_flags')>('./internal/allowed_flags').allowedFlags,
);
process.on('warning', (warning: unknown) => warnings().printWarning(warning));
atStart(() => {
  directory = native.directory();
  process.env = createEnv();
  process.argv = [execPath, ...native.arguments()];
  process.pid = native.pid();
  if (native.hasRealIo() && native.isMainLoop())
    require<typeof import('./internal/signals')>('./internal/signals').passSignalsTo(process);
});

export default process;
