// fs.cp. Each look at a file is a trip of its own, even where an earlier one already has the answer.

import { codedError } from '../errors';
import { validateFunction, validateObject } from '../validate';
import { paths, switchOf, toModeBits, toPath } from './arguments';
import * as calls from './calls';
import { makeDirectories } from './directories';
import { treeError } from './errors';
import { Listing } from './listing';
import { release } from './release';
import { type Stats, toStats } from './stats';
import { awaiting, type Form, mapped, type Steps, tick, together, unless } from './steps';

const { dirname, join, resolve } = paths();

const isSame = (one: Stats, other?: Stats): boolean => one.ino === other?.ino && one.dev === other.dev;
const isWithin = (inner: string, outer: string): boolean =>
  join(resolve(inner), '/').startsWith(join(resolve(outer), '/'));
const statsOf = (path: string, follow = true): Steps<Stats> => mapped(calls.status(path, follow), toStats);

const invalid = (to: string, message: string) => treeError('CP_EINVAL', 'EINVAL', 'cp', to, message);
const intoItself = (from: string, to: string) => invalid(to, `cannot copy ${from} to a subdirectory of self ${to}`);
const taken = (to: string) => treeError('CP_EEXIST', 'EEXIST', 'cp', to, `${to} already exists`);

function* copyTimes(from: string, to: string): Steps {
  const { atimeMs, mtimeMs } = yield* statsOf(from);
  yield* calls.setTimes(to, true, Math.round(atimeMs) / 1000, Math.round(mtimeMs) / 1000);
}

function toSettings(options: unknown = {}) {
  validateObject(options, 'options');
  const { filter } = options;
  if (filter !== undefined) validateFunction(filter, 'options.filter');
  const settings = {
    dereference: switchOf(options, 'dereference'),
    errorOnExist: switchOf(options, 'errorOnExist'),
    force: switchOf(options, 'force', true),
    preserveTimestamps: switchOf(options, 'preserveTimestamps'),
    recursive: switchOf(options, 'recursive'),
    verbatimSymlinks: switchOf(options, 'verbatimSymlinks'),
    mode: toModeBits(options.mode),
    filter,
  };
  if (settings.dereference && settings.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return settings;
}

class Copier {
  constructor(
    private readonly form: Form,
    private readonly settings: ReturnType<typeof toSettings>,
  ) {}

  *run(from: string, to: string): Steps {
    try {
      const pair = yield* this.examine(from, to);
      if (!pair) return;
      yield* this.checkAncestors(from, pair.source, to);
      if (!(yield* unless(statsOf(dirname(to)), 'ENOENT'))) yield* makeDirectories(dirname(to), 0o777);
      yield* this.copy(from, to, pair.exists);
    } finally {
      if (this.form === 'callback') yield tick;
    }
  }

  /** Gives nothing for what the filter leaves out. */
  private *examine(from: string, to: string): Steps<{ source: Stats; exists: boolean } | undefined> {
    const { filter, dereference } = this.settings;
    const isWanted = filter ? yield awaiting(filter(from, to)) : true;
    if (isWanted instanceof Promise) {
      const message = 'Expected boolean to be returned from the "filter" function but got an instance of Promise.';
      throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
    }
    if (!isWanted) return undefined;
    const looks = [statsOf(from, dereference), unless(statsOf(to, dereference), 'ENOENT')];
    const [source, target] = (yield* together(looks)) as [Stats, Stats?];
    if (isSame(source, target)) throw invalid(to, 'src and dest cannot be the same');
    if (target && source.isDirectory() !== target.isDirectory()) {
      throw source.isDirectory()
        ? treeError(
            'CP_DIR_TO_NON_DIR',
            'EISDIR',
            'cp',
            to,
            `cannot overwrite non-directory ${to} with directory ${from}`,
          )
        : treeError(
            'CP_NON_DIR_TO_DIR',
            'ENOTDIR',
            'cp',
            to,
            `cannot overwrite directory ${to} with non-directory ${from}`,
          );
    }
    if (source.isDirectory() && isWithin(to, from)) throw intoItself(from, to);
    return { source, exists: target !== undefined };
  }

  /** A link can hide that the target is inside the source. */
  private *checkAncestors(from: string, source: Stats, to: string): Steps {
    const shared = resolve(dirname(from));
    for (let folder = resolve(dirname(to)); folder !== shared && folder !== '/'; folder = dirname(folder)) {
      const found = yield* unless(statsOf(folder), 'ENOENT');
      if (!found) return;
      if (isSame(source, found)) throw intoItself(from, to);
    }
  }

  private *copy(from: string, to: string, exists: boolean): Steps {
    const source = yield* statsOf(from, this.settings.dereference);
    if (source.isSocket()) throw treeError('CP_SOCKET', 'EINVAL', 'cp', to, `cannot copy a socket file: ${to}`);
    if (source.isFIFO()) throw treeError('CP_FIFO_PIPE', 'EINVAL', 'cp', to, `cannot copy a FIFO pipe: ${to}`);
    if (source.isDirectory()) yield* this.copyDirectory(from, to, exists, source.mode);
    else if (source.isSymbolicLink()) yield* this.copyLink(from, to, exists);
    else yield* this.copyFile(from, to, exists, source.mode);
  }

  private *copyFile(from: string, to: string, exists: boolean, mode: number): Steps {
    const { force, errorOnExist, preserveTimestamps } = this.settings;
    if (exists && !force) {
      if (errorOnExist) throw taken(to);
      return;
    }
    if (exists) yield* calls.unlink(to);
    yield* calls.copy(from, to, this.settings.mode);
    if (preserveTimestamps) {
      if ((mode & 0o200) === 0) yield* calls.setMode(to, mode | 0o200);
      yield* copyTimes(from, to);
    }
    yield* calls.setMode(to, mode);
  }

  private *copyDirectory(from: string, to: string, exists: boolean, mode: number): Steps {
    const { recursive, force, errorOnExist, filter, dereference, preserveTimestamps } = this.settings;
    if (!recursive) throw treeError('EISDIR', 'EISDIR', 'cp', from, `${from} is a directory (not copied)`);
    if (exists && errorOnExist && !force && release.copyRejectsExistingDirectory && this.form !== 'sync')
      throw taken(to);
    if (!exists && release.copiesNewTreeInOneTrip && !filter && !dereference) {
      const { mode: flags, verbatimSymlinks } = this.settings;
      return yield* calls.perform(['cp', to], 'copyDirectory', from, to, flags, preserveTimestamps, verbatimSymlinks);
    }
    if (!exists) yield* calls.mkdir(to, 0o777);
    const listing = yield* Listing.open(from);
    try {
      for (let batch; (batch = yield* listing.read()).length > 0;) {
        for (const [name] of batch) {
          const pair = yield* this.examine(join(from, name), join(to, name));
          if (pair) yield* this.copy(join(from, name), join(to, name), pair.exists);
        }
      }
    } finally {
      yield* listing.close();
    }
    if (preserveTimestamps && release.copiesDirectoryTimes) yield* copyTimes(from, to);
    if (!exists) yield* calls.setMode(to, mode);
  }

  private *copyLink(from: string, to: string, exists: boolean): Steps {
    const written = yield* calls.readLink(from);
    const target = this.settings.verbatimSymlinks ? written : resolve(dirname(from), written);
    const present = exists ? yield* unless(calls.readLink(to), 'EINVAL') : undefined;
    if (present !== undefined) {
      const old = resolve(dirname(to), present);
      if (calls.leadsToDirectory(from) && isWithin(old, target)) throw intoItself(target, old);
      if ((yield* statsOf(from)).isDirectory() && isWithin(target, old)) {
        throw treeError('CP_SYMLINK_TO_SUBDIRECTORY', 'EINVAL', 'cp', to, `cannot overwrite ${old} with ${target}`);
      }
      yield* calls.unlink(to);
    }
    yield* calls.symlink(target, to);
  }
}

export const cp = (form: Form, from: unknown, to: unknown, options?: unknown): Steps =>
  new Copier(form, toSettings(options)).run(toPath(from, 'src'), toPath(to, 'dest'));
