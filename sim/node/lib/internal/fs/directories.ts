// Making and listing directories.

import { encoded, type Options, paths, switchOf, toMode, toOptions, toPath, withoutUrl } from './arguments';
import * as calls from './calls';
import { constants } from './constants';
import { errno, hasCode, systemError } from './errors';
import { release } from './release';
import { Dirent, toStats } from './stats';
import { type Form, mapped, plusTurns, runNow, type Steps } from './steps';

const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0)) || path;

/** Tries the whole path first, and backs up a level for each that is missing. Gives the first that it made. */
export function* makeDirectories(whole: string, mode: number): Steps<string | undefined> {
  const waiting = [whole];
  let first: string | undefined;
  for (let path; (path = waiting.pop()) !== undefined;) {
    try {
      yield* calls.perform(['mkdir', whole], 'makeDirectory', path, mode);
      first ??= path;
    } catch (error) {
      if (release.mkdirTrustsErrors && hasCode(error, 'EACCES', 'ENOSPC', 'ENOTDIR', 'EPERM')) throw error;
      if (hasCode(error, 'ENOENT') && parentOf(path) !== path) {
        waiting.push(path, parentOf(path));
      } else if (!toStats(yield* calls.call(['mkdir', whole], 'status', path, true)).isDirectory()) {
        throw systemError(waiting.length > 0 ? -errno.ENOTDIR : -errno.EEXIST, 'mkdir', whole);
      }
    }
  }
  return first;
}

export function mkdir(given: unknown, settings: unknown = null): Steps<unknown> {
  const isMode = typeof settings === 'number' || typeof settings === 'string';
  const options: Options = isMode ? { mode: settings } : Object(settings);
  const isRecursive = switchOf(options, 'recursive');
  const [mode, path] = [toMode(options.mode, 0o777, isMode ? 'mode' : 'options.mode'), toPath(given)];
  if (!isRecursive) return calls.mkdir(path, mode);
  return mapped(makeDirectories(path, mode), (first) => (release.mkdirNamesFirstMade ? first : undefined));
}

export function mkdtemp(given: unknown, settings: unknown = null): Steps<unknown> {
  const [options, prefix] = [toOptions(settings), toPath(given, 'prefix')];
  const making = calls.call(['mkdtemp', `${prefix}XXXXXX`], 'makeTemporaryDirectory', prefix);
  return mapped(making, (path) => encoded(path, options));
}

/** Entries are named relative to the root. The promise form keeps a stack; the others go level by level. */
function* listTree(root: string, form: Form, withFileTypes: boolean): Steps<FileEntry[]> {
  const entersLinks =
    !withFileTypes || (release.typedTreesEnterLinks && (form !== 'promise' || release.listsTreeInOneTrip));
  if (release.listsTreeInOneTrip) return yield* calls.call(['scandir', root], 'listTree', root);
  if (form === 'callback' && release.callbackListsTreeAtOnce) return runNow(listTree(root, 'sync', withFileTypes));
  const { join } = paths();
  const below = (folder: string) =>
    mapped(calls.list(join(root, folder)), (found) =>
      found.map(([name, type]): FileEntry => [join(folder, name), type]),
    );
  const isEntered = ([name, type]: FileEntry) =>
    type === constants.UV_DIRENT_DIR ||
    (type === constants.UV_DIRENT_LINK && entersLinks && calls.leadsToDirectory(join(root, name)));

  const all: FileEntry[] = [];
  const listed = [yield* calls.list(root)];
  for (let entries; (entries = form === 'promise' ? listed.pop() : listed.shift());) {
    for (const entry of entries) {
      all.push(entry);
      if (isEntered(entry)) listed.push(yield* below(entry[0]));
    }
  }
  return all;
}

export function readdir(this: Form, given: unknown, settings: unknown = null): Steps<unknown[]> {
  const [options, path] = [toOptions(settings), toPath(given)];
  const withFileTypes = Boolean(options.withFileTypes);
  const isRecursive = release.listsTrees && switchOf({ recursive: options.recursive ?? false }, 'recursive');
  const describe = ([name, type]: FileEntry) => {
    if (!withFileTypes) return encoded(name, options);
    const start = name.lastIndexOf('/') + 1;
    const parent = start === 0 ? withoutUrl(given) : paths().join(path, name.slice(0, start - 1));
    return new Dirent(encoded(name.slice(start), options), type, parent);
  };
  const listing = isRecursive ? listTree(path, this, withFileTypes) : calls.list(path);
  return mapped(plusTurns(listing, isRecursive ? 1 : withFileTypes ? 2 : 0), (found) => found.map(describe));
}
