// How a worker thread begins. Its script runs as a message does, in the poll phase of its loop's first turn.

import process from '../../process';
import { codedError } from '../errors';
import { runFile, runText } from '../modules/entry';
import { profile } from '../profile';
import { replaceStandardStreams } from '../stdio';
import { defineValue, withOnly } from '../surface';
import { afterCheckpoint } from '../ticks';
import { reportFatalErrorsBy } from '../uncaught';
import { Control, type Load, ReadableWorkerStdio, WritableWorkerStdio } from './control';
import { environmentData, identity } from './identity';
import { internals, portFor } from './ports';

const threads = binding('threads');

function connectStreams(control: Control, hasStdin: boolean): void {
  let isConnected = false;
  let isResting = false;
  const connect = () => {
    if (isConnected) return;
    isConnected = true;
    // What came while there were no streams meant nothing.
    if (isResting) internals.drain(control.port);
    control.port.start();
    const stdin = new ReadableWorkerStdio(control, 'stdin', true);
    if (!hasStdin) stdin.push(null);
    const outputs = (['stdout', 'stderr'] as const).map(
      (name) => new WritableWorkerStdio(control, name, profile.workersFlushOnExit),
    );
    if (profile.workersFlushOnExit) flush = () => outputs.forEach((stream) => stream.goOn());
  };
  let flush: (() => void) | undefined;
  process.on('exit', () => flush?.());
  replaceStandardStreams((name) => (connect(), control.streams[name]));
  if (hasStdin) connect();
  // A port that listens has the loop wait for the others at each poll, which a search pays for.
  afterCheckpoint(() => {
    isResting = !isConnected;
    if (isResting) internals.stop(control.port);
  });
}

function load(control: Control, { entry, port, workerData, name, resourceLimits, ...rest }: Load): void {
  control.port.unref();
  Object.assign(identity, { isMainThread: false, threadId: threads.number(), threadName: name });
  Object.assign(identity, {
    parentPort: port,
    workerData,
    resourceLimits: withOnly(resourceLimits, 'worker_threads.resourceLimits'),
  });
  rest.environmentData.forEach((value, key) => environmentData.set(key, value));
  connectStreams(control, rest.hasStdin);
  reportFatalErrorsBy((error) =>
    control.send({ type: 'error', error: require<typeof import('./thrown')>('./thrown').packThrown(error) }),
  );
  for (const method of ['abort', 'chdir']) {
    defineValue(process, method, () => {
      throw codedError(
        TypeError,
        'ERR_WORKER_UNSUPPORTED_OPERATION',
        `process.${method}() is not supported in workers`,
      );
    });
  }
  internals.send(rest.online, null, [], 'worker online');
  if ('path' in entry) runFile(entry.path);
  else if ('script' in entry) runText('[worker eval]', entry.script, undefined);
  else runText('[worker eval]', entry.module, 'module');
}

export function awaitScript(): void {
  const control: Control = new Control(portFor(threads.door()), (note) => note.type === 'load' && load(control, note));
  control.port.ref();
}
