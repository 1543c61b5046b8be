// Every file operation, by the name of its callback form.

import { invalidArgValue } from '../errors';
import { validateInteger } from '../validate';
import { encoded, largestUint32, type Options, toFd, toFlags, toMode, toModeBits } from './arguments';
import { toOptions, toPath, toSeconds, toSize } from './arguments';
import * as calls from './calls';
import { constants } from './constants';
import { mkdir, mkdtemp, readdir } from './directories';
import { checkSignal } from './errors';
import { nativeRealpath } from './real_path';
import { release } from './release';
import { toStats } from './stats';
import { type Form, mapped, type Operation, plusTurns, type Steps, unless } from './steps';
import { appendFile, readFile, writeFile } from './whole_files';

const removal = () => require<typeof import('./remove')>('./remove');

function* describe(form: Form, file: number | string, follow: boolean, options?: Options | null): Steps<unknown> {
  const isStat = typeof file === 'string' && follow;
  if (form === 'callback' ? release.statTakesSignal && isStat : form === 'promise' && release.allStatsTakeSignals) {
    checkSignal(options?.signal);
  }
  const mayFindNothing =
    options?.throwIfNoEntry === false && (form === 'sync' || (isStat && release.asyncStatMayFindNothing));
  const looking = plusTurns(calls.status(file, follow), release.allStatsTakeSignals ? 1 : 0);
  const fields = yield* mayFindNothing ? unless(looking, ...release.codesOfNoEntry) : looking;
  return fields && toStats(fields, options?.bigint === true);
}

function setOwner(file: number | string, follow: boolean, user: unknown, group: unknown): Steps {
  validateInteger(user, 'uid', -1, largestUint32);
  validateInteger(group, 'gid', -1, largestUint32);
  return calls.perform(calls.blameFor('chown', file, follow), 'setOwner', file, follow, user >>> 0, group >>> 0);
}

function* truncatePath(path: string, size: number, form: Form): Steps {
  const fd = yield* calls.openFor(path, constants.O_RDWR);
  const truncating = calls.truncate(fd, size);
  yield* form === 'promise' && !release.promiseTruncateCloses ? truncating : calls.closingAfter(fd, truncating);
}

const between = (syscall: 'rename' | 'link', from: string, to: string): Steps =>
  calls.perform([syscall, from, to], syscall, from, to);

export const ofPaths = {
  access(given, mode = null) {
    const path = toPath(given);
    return calls.perform(['access', path], 'access', path, toModeBits(mode));
  },
  stat(path, options = null) {
    return describe(this, toPath(path), true, options);
  },
  lstat(path, options = null) {
    return describe(this, toPath(path), false, options);
  },
  chmod: (path, mode) => calls.setMode(toPath(path), toMode(mode)),
  chown: (path, user, group) => setOwner(toPath(path), true, user, group),
  lchown: (path, user, group) => setOwner(toPath(path), false, user, group),
  utimes: (path, accessed, modified) => calls.setTimes(toPath(path), true, toSeconds(accessed), toSeconds(modified)),
  lutimes: (path, accessed, modified) => calls.setTimes(toPath(path), false, toSeconds(accessed), toSeconds(modified)),

  open: (path, flags = 'r', mode = null) => calls.open(toPath(path), toFlags(flags), toMode(mode, 0o666)),
  readFile,
  writeFile,
  appendFile,
  truncate(path, size = 0) {
    return truncatePath(toPath(path), toSize(size), this);
  },
  copyFile: (from, to, mode = null) => calls.copy(toPath(from, 'src'), toPath(to, 'dest'), toModeBits(mode)),
  cp(from, to, options = undefined) {
    return require<typeof import('./copy')>('./copy').cp(this, from, to, options);
  },

  rename: (from, to) => between('rename', toPath(from, 'oldPath'), toPath(to, 'newPath')),
  link: (from, to) => between('link', toPath(from, 'existingPath'), toPath(to, 'newPath')),
  unlink: (path) => calls.unlink(toPath(path)),
  symlink(target, path, type = null) {
    if (!['dir', 'file', 'junction', null].includes(type)) {
      throw invalidArgValue('type', type, "must be one of: 'dir', 'file', 'junction', null, undefined");
    }
    return calls.symlink(toPath(target, 'target'), toPath(path));
  },
  readlink(path, settings = null) {
    const options = toOptions(settings);
    return mapped(calls.readLink(toPath(path)), (target) => encoded(target, options));
  },
  realpath: nativeRealpath,

  mkdir,
  mkdtemp,
  readdir,
  opendir: (path, options = null) => require<typeof import('./dir')>('./dir').opendir(path, options),
  rm: (path, options = undefined) => removal().rm(path, options),
  rmdir(path, options = undefined) {
    return options === undefined ? calls.rmdir(toPath(path)) : removal().rmdir(this, path, options);
  },
} satisfies Record<string, Operation>;

export const ofDescriptors = {
  close: (fd) => calls.close(toFd(fd)),
  fstat(fd, options = null) {
    return describe(this, toFd(fd), true, options);
  },
  fchmod: (fd, mode) => calls.setMode(toFd(fd), toMode(mode)),
  fchown: (fd, user, group) => setOwner(toFd(fd), true, user, group),
  futimes: (fd, accessed, modified) =>
    calls.setTimes(toFd(fd), true, toSeconds(accessed, 'atime'), toSeconds(modified, 'mtime')),
  ftruncate: (fd, size = 0) => calls.truncate(toFd(fd), toSize(size)),
  fsync: (fd) => calls.sync(toFd(fd)),
  fdatasync: (fd) => calls.sync(toFd(fd), 'fdatasync'),
} satisfies Record<string, Operation>;

/** What `mkdtempDisposable` removes. */
export const removeTree = (path: string): Steps => removal().removeTree(path);
