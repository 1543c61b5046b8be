// A Worker, as its parent sees it.

import EventEmitter from '../../events';
import path from '../../path';
import process from '../../process';
import { codedError, invalidArgType, invalidArgValue } from '../errors';
import { fileHrefToPath } from '../file_url';
import { refuse } from '../refuse';
import { addStandIn } from '../surface';
import { nextTick } from '../ticks';
import { validateString } from '../validate';
import { Control, type Load, type Note, ReadableWorkerStdio, WritableWorkerStdio } from './control';
import { Child } from './endpoint';
import { environmentData, SHARE_ENV } from './identity';
import { internals, MessageChannel, type MessagePort, portFor } from './ports';

interface WorkerOptions {
  eval?: boolean;
  argv?: unknown[];
  execArgv?: unknown[];
  env?: unknown;
  name?: unknown;
  workerData?: unknown;
  transferList?: unknown[];
  resourceLimits?: object;
  stdin?: boolean;
  stdout?: boolean;
  stderr?: boolean;
}

function moduleIn(href: string): string {
  const [, type, text] = /^data:([^,]*),(.*)$/s.exec(href) ?? [];
  if (!/^(text|application)\/javascript/.test(type)) refuse(`a Worker from a data: URL of type ${type}`);
  const { Buffer } = require<typeof import('../buffer/class')>('../buffer/class');
  return type.endsWith(';base64') ? Buffer.from(text, 'base64').toString() : decodeURIComponent(text);
}

function entryOf(given: unknown, isScript: unknown): Load['entry'] {
  if (isScript) {
    if (typeof given === 'string') return { script: given };
    throw invalidArgValue('options.eval', isScript, "must be false when 'filename' is not a string");
  }
  const { href, protocol } = Object(given);
  if (href && protocol) return protocol === 'data:' ? { module: moduleIn(href) } : { path: fileHrefToPath(href) };
  if (typeof given !== 'string') throw invalidArgType('filename', 'of type string or an instance of URL', given);
  if (/^\.{0,2}\//.test(given)) return { path: path.resolve(given) };
  const wrap = /^(file|data):/.exec(given)?.[1];
  const advice = wrap ? ` Wrap ${wrap === 'file' ? 'file://' : 'data:'} URLs with \`new URL\`.` : '';
  const rule =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  throw codedError(TypeError, 'ERR_WORKER_PATH', `${rule}${advice} Received "${given}"`);
}

function environmentOf({ env }: WorkerOptions): Record<string, unknown> {
  if (env === SHARE_ENV) refuse('worker_threads.SHARE_ENV');
  if (env === undefined || env === null) return process.env;
  if (typeof env === 'object') return env as Record<string, unknown>;
  throw invalidArgType('options.env', 'of type object or one of undefined, null, or worker_threads.SHARE_ENV', env);
}

function outputOf(control: Control, name: 'stdout' | 'stderr', isKept = false): ReadableWorkerStdio {
  const stream = new ReadableWorkerStdio(control, name, isKept);
  if (isKept) return stream;
  // Any number of workers may pipe into it.
  const target = process[name];
  const most = target.getMaxListeners();
  stream.pipe(target.setMaxListeners(Infinity));
  target.setMaxListeners(most);
  return stream;
}

export class Worker extends EventEmitter {
  #child?: Child;
  #isNew = true;
  readonly #control: Control;
  readonly #port: MessagePort;
  /** It listens only while the program does, which spares a search the races of an event that nobody sees. */
  readonly #online: MessagePort;
  readonly #name: string;
  readonly #limits: object;
  readonly #stdio: { stdin: WritableWorkerStdio | null; stdout: ReadableWorkerStdio; stderr: ReadableWorkerStdio };

  constructor(filename: unknown, options: WorkerOptions = {}) {
    super();
    for (const key of ['execArgv', 'argv'] as const) {
      if (options[key] && !Array.isArray(options[key]))
        throw invalidArgType(`options.${key}`, 'an instance of Array', options[key]);
    }
    if (options.execArgv?.length) refuse('a Worker with execArgv');
    const entry = entryOf(filename, options.eval);
    const env = environmentOf(options);
    if (options.name) validateString(options.name, 'options.name');
    this.#name = options.name ? `${options.name}`.trim() : 'WorkerThread';
    this.#limits = { ...options.resourceLimits };

    const { port1: onlineEnd, port2: online } = new MessageChannel();
    this.#online = internals.manage(onlineEnd).on('message', () => this.emit('online'));
    const [ownEnd, door] = binding('threads').openChannel();
    const control = (this.#control = new Control(portFor(ownEnd), (note) => this.#hear(note)));
    this.#stdio = {
      stdin: options.stdin ? new WritableWorkerStdio(control, 'stdin') : null,
      stdout: outputOf(control, 'stdout', options.stdout),
      stderr: outputOf(control, 'stderr', options.stderr),
    };
    const { port1, port2: port } = new MessageChannel();
    this.#port = internals.manage(port1).on('message', (value) => this.emit('message', value));
    this.#followListeners();
    const { workerData, stdin, transferList = [] } = options;
    const settings = { name: this.#name, hasStdin: Boolean(stdin), resourceLimits: this.#limits };
    control.send({ type: 'load', entry, port, online, workerData, environmentData, ...settings }, [
      port,
      online,
      ...transferList,
    ]);

    const file = 'path' in entry ? entry.path : '[worker eval]';
    const program = { file, directory: process.cwd(), args: options.argv?.map(String) ?? [], env };
    this.#child = new Child('thread', program, door, (code) => this.#end(code));
    nextTick(() => {
      process.emit('worker', this);
      this.#isNew = false;
    });
  }

  postMessage(...args: [value?: unknown, transfers?: unknown]): void {
    if (this.#child) this.#port.postMessage(...args);
  }

  terminate(): Promise<unknown> {
    this.ref();
    if (!this.#child) return Promise.resolve();
    // A thread that is stopped before it has an engine never sets an exit code.
    this.#child.stop(binding('threads').hasEngine(this.#child.number) ? 1 : 0);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.terminate();
  }

  ref(): void {
    this.#child?.life.setRef(true);
    if (this.#child) this.#port.ref();
  }

  unref(): void {
    this.#child?.life.setRef(false);
    this.#port.unref();
    // From now on it matters that the worker may close its end, which lets go of the loop.
    if (this.#port.listenerCount('close') === 0) this.#port.on('close', () => {});
  }

  get threadId(): number {
    return this.#child?.number ?? -1;
  }

  get threadName(): string | null {
    return this.#child ? this.#name : null;
  }

  get resourceLimits(): object {
    return this.#child ? refuse('worker.resourceLimits') : {};
  }

  get stdin(): unknown {
    return this.#stdio.stdin;
  }

  get stdout(): unknown {
    return this.#stdio.stdout;
  }

  get stderr(): unknown {
    return this.#stdio.stderr;
  }

  #followListeners(): void {
    const isOnly = (type: unknown) => type === 'message' && this.listenerCount('message') === 0;
    this.on('newListener', (type: unknown) => {
      if (type === 'online' && this.listenerCount(type) === 0) {
        if (!this.#isNew) internals.receive(this.#online); // It may be too late.
        this.#online.start();
      }
      if (!isOnly(type)) return;
      this.#port.ref();
      this.#port.start();
    });
    this.on('removeListener', (type: unknown) => {
      if (!isOnly(type)) return;
      internals.stop(this.#port);
      this.#port.unref();
    });
  }

  #hear(note: Note): void {
    if (note.type === 'error')
      this.emit('error', require<typeof import('./thrown')>('./thrown').unpackThrown(note.error));
  }

  #end(code: number): void {
    for (const port of [this.#port, this.#online, this.#control.port]) {
      internals.drain(port);
      port.unref();
    }
    this.removeAllListeners('message');
    this.#child = undefined;
    for (const stream of [this.#stdio.stdout, this.#stdio.stderr]) if (!stream.readableEnded) stream.push(null);
    this.emit('exit', code);
    this.removeAllListeners();
  }
}

for (const name of ['getHeapSnapshot', 'getHeapStatistics', 'cpuUsage', 'startCpuProfile', 'startHeapProfile']) {
  addStandIn(Worker.prototype, name, `worker.${name}`, 'function', false);
}
addStandIn(Worker.prototype, 'performance', 'worker.performance', 'object', false);
