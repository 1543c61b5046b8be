// rm and rmdir.

import { invalidArgValue } from '../errors';
import { deprecate } from '../util/deprecate';
import { validateInteger, validateObject } from '../validate';
import { largestInt32, largestUint32, type Options, switchOf, toPath } from './arguments';
import * as calls from './calls';
import { hasCode, treeError } from './errors';
import { release } from './release';
import { toStats } from './stats';
import { byCallbacks, type Form, pause, plusTurns, type Steps, together, unless } from './steps';

function toRemoval(options: unknown = {}) {
  validateObject(options, 'options');
  const { retryDelay = 100, maxRetries = 0 } = options;
  const recursive = switchOf(options, 'recursive');
  validateInteger(retryDelay, 'options.retryDelay', 0, largestInt32);
  validateInteger(maxRetries, 'options.maxRetries', 0, largestUint32);
  return { recursive, retryDelay, maxRetries, force: switchOf(options, 'force') };
}
type Removal = ReturnType<typeof toRemoval>;

function* removeOnce(path: string, removal: Removal): Steps {
  if (!toStats(yield* calls.status(path, false)).isDirectory()) return yield* calls.unlink(path);
  try {
    yield* calls.rmdir(path);
  } catch (error) {
    if (!hasCode(error, 'ENOTEMPTY', 'EEXIST', 'EPERM')) throw error;
    const entries = yield* calls.list(path);
    yield* together(entries.map(([name]) => removeTree(`${path}/${name}`, removal)));
    yield* calls.rmdir(path);
  }
}

/** What is gone already counts as removed. */
export function* removeTree(path: string, removal = toRemoval()): Steps {
  for (let retries = 1; ; retries++) {
    try {
      return yield* unless(removeOnce(path, removal), 'ENOENT');
    } catch (error) {
      if (retries > removal.maxRetries || !hasCode(error, 'EBUSY', 'EMFILE', 'ENFILE', 'ENOTEMPTY', 'EPERM'))
        throw error;
      yield pause(retries * removal.retryDelay);
    }
  }
}

function* checkAndRemove(path: string, removal: Removal): Steps {
  const found = yield* unless(calls.status(path, false), ...(removal.force ? ['ENOENT'] : []));
  if (found && toStats(found).isDirectory() && !removal.recursive) {
    throw treeError('EISDIR', 'EISDIR', 'rm', path, 'is a directory');
  }
  yield* removeTree(path, removal);
}

export function rm(given: unknown, options?: unknown): Steps {
  return plusTurns(byCallbacks(checkAndRemove(toPath(given), toRemoval(options))), 1);
}

const warnOfRecursiveRmdir = deprecate(
  () => {},
  'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. ' +
    'Use fs.rm(path, { recursive: true }) instead',
  'DEP0147',
);

export function rmdir(form: Form, given: unknown, options?: Options): Steps {
  const path = toPath(given);
  if (release.rmdirRejectsRecursive && options?.recursive !== undefined) {
    throw invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
  }
  const removal = toRemoval(options);
  if (!release.rmdirRecurses || !removal.recursive) return calls.rmdir(path);
  warnOfRecursiveRmdir();
  return (function* () {
    const isDirectory = toStats(yield* calls.status(path, form === 'promise')).isDirectory();
    yield* isDirectory ? removeTree(path, removal) : calls.rmdir(path);
  })();
}
