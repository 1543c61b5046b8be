import { paths, toPath, toSeconds } from './internal/fs/arguments';
import { constants } from './internal/fs/constants';
import { withoutFrames } from './internal/fs/errors';
import { ofDescriptors, ofPaths, removeTree } from './internal/fs/operations';
import { realpath } from './internal/fs/real_path';
import { release } from './internal/fs/release';
import { Dirent, Stats } from './internal/fs/stats';
import { type Operation, runLater, runNow } from './internal/fs/steps';
import * as transfers from './internal/fs/transfers';
import { conform, defineLazy, defineValue } from './internal/surface';
import { validateCallback } from './internal/validate';

const promisified = Symbol.for('nodejs.util.promisify.custom');

const named = (name: string, form: Callback): Callback => Object.defineProperty(form, 'name', { value: name });

// These two take their names from a key: `named` makes a function several times as large.
const syncForm = (name: string, operation: Operation): Callback =>
  ({ [`${name}Sync`]: (...args: unknown[]) => runNow(operation.apply('sync', args)) })[`${name}Sync`];

const callbackForm = (name: string, operation: Operation): Callback =>
  ({
    [name]: (...args: unknown[]) => {
      while (args.length > operation.length && args[args.length - 1] === undefined) args.length--;
      const hasCallback = args.length > operation.length || typeof args[args.length - 1] === 'function';
      const callback = hasCallback ? args.pop() : undefined;
      validateCallback(callback, 'cb');
      const steps = operation.apply('callback', args);
      runLater(steps, 'callback', (failed, outcome) => {
        const error = failed ? withoutFrames(outcome) : null;
        if ('given' in steps) callback(error, failed ? 0 : outcome, steps.given);
        else if (failed || outcome === undefined) callback(error);
        else callback(null, outcome);
      });
    },
  })[name];

const forms: Record<string, Callback> = {};
const { read, readv, write, writev } = transfers;
for (const [name, operation] of Object.entries({
  ...ofPaths,
  ...ofDescriptors,
  read,
  readv,
  write,
  writev,
  realpath,
})) {
  forms[name] = callbackForm(name, operation);
  forms[`${name}Sync`] = syncForm(name, operation);
}
defineValue(forms.realpath, 'native', callbackForm('realpath', ofPaths.realpath));
defineValue(forms.realpathSync, 'native', syncForm('realpath', ofPaths.realpath));

for (const [name, countName, givenName] of [
  ['read', 'bytesRead', 'buffer'],
  ['readv', 'bytesRead', 'buffers'],
  ['write', 'bytesWritten', 'buffer'],
  ['writev', 'bytesWritten', 'buffer'],
]) {
  const value = (...args: unknown[]) =>
    new Promise((resolve, reject) =>
      forms[name](...args, (error: unknown, count: number, given: unknown) =>
        error ? reject(error) : resolve({ [countName]: count, [givenName]: given }),
      ),
    );
  Object.defineProperty(forms[name], promisified, { value: named(name, value) });
}

function rethrow(error: unknown): void {
  if (error) throw error;
}

function close(fd: unknown, callback: unknown = rethrow): void {
  forms.close(fd, callback);
}

function exists(path: unknown, callback: unknown): void {
  validateCallback(callback, 'cb');
  try {
    forms.access(path, (error: unknown) => callback(!error));
  } catch {
    callback(false);
  }
}
Object.defineProperty(exists, promisified, { value: (path: unknown) => new Promise((done) => exists(path, done)) });

function existsSync(path: unknown): boolean {
  try {
    return binding('fs').access(undefined, toPath(path), constants.F_OK) === 0;
  } catch {
    return false;
  }
}

function mkdtempDisposableSync(prefix: unknown, options?: unknown): object {
  const path = forms.mkdtempSync(prefix, options);
  const whole = paths().resolve(String(path));
  const remove = () => runNow(removeTree(whole));
  return { path, remove, [Symbol.dispose]: remove };
}

const streams = () =>
  release.streamsConstruct
    ? require<typeof import('./internal/fs/streams')>('./internal/fs/streams')
    : require<typeof import('./internal/fs/first_streams')>('./internal/fs/first_streams');

// A program may have put a class of its own there.
const openStream = (name: string, ...args: unknown[]): unknown => Reflect.construct(Reflect.get(fs, name), args);

const fs = {
  ...forms,
  close,
  exists,
  existsSync,
  mkdtempDisposableSync,
  createReadStream: (path: unknown, options?: unknown): unknown => openStream('ReadStream', path, options),
  createWriteStream: (path: unknown, options?: unknown): unknown => openStream('WriteStream', path, options),
  Dirent,
  Stats,
  _toUnixTimestamp: toSeconds,
  constants,
};

for (const name of ['ReadStream', 'WriteStream'] as const) {
  defineLazy(fs, name, () => streams()[name]);
  defineLazy(fs, `File${name}`, () => streams()[name]);
}
defineLazy(fs, 'Dir', () => require<typeof import('./internal/fs/dir')>('./internal/fs/dir').Dir);
defineLazy(fs, 'promises', () =>
  conform(require<typeof import('./fs/promises')>('./fs/promises').default, 'fs.promises'),
);
for (const name of ['F_OK', 'R_OK', 'W_OK', 'X_OK'] as const) defineValue(fs, name, constants[name], false);

export default fs;
