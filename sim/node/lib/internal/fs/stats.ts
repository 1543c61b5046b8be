// What describes a file: Stats and Dirent.

import { constants } from './constants';
import { release } from './release';

// Each with the bits of its mode and its type in a directory.
const kinds = {
  isDirectory: [constants.S_IFDIR, constants.UV_DIRENT_DIR],
  isFile: [constants.S_IFREG, constants.UV_DIRENT_FILE],
  isBlockDevice: [constants.S_IFBLK, constants.UV_DIRENT_BLOCK],
  isCharacterDevice: [constants.S_IFCHR, constants.UV_DIRENT_CHAR],
  isSymbolicLink: [constants.S_IFLNK, constants.UV_DIRENT_LINK],
  isFIFO: [constants.S_IFIFO, constants.UV_DIRENT_FIFO],
  isSocket: [constants.S_IFSOCK, constants.UV_DIRENT_SOCKET],
};
const counts = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'] as const;
const times = ['atime', 'mtime', 'ctime', 'birthtime'] as const;

type Fields = Record<string, number | bigint | Date>;
export type Stats = Record<(typeof counts)[number] | `${(typeof times)[number]}Ms`, number> &
  Record<keyof typeof kinds, () => boolean>;

const dateOf = (stats: Fields, time: string): Date => new Date(Math.round(Number(stats[`${time}Ms`])));

function fill(stats: Fields, values: (number | bigint)[]): void {
  counts.forEach((name, index) => (stats[name] = values[index]));
  const givenTimes = values.slice(counts.length);
  const isPrecise = typeof givenTimes[0] === 'bigint';
  givenTimes.forEach((value, index) => (stats[`${times[index]}Ms`] = isPrecise ? BigInt(value) / 1_000_000n : value));
  if (isPrecise) givenTimes.forEach((value, index) => (stats[`${times[index]}Ns`] = value));
  if (!release.statsMakeDatesLazily) for (const time of times) stats[time] = dateOf(stats, time);
}

// Programs call these without `new`, too.
export function Stats(this: Fields, ...values: number[]): void {
  fill(this, values);
}

function BigIntStats(this: Fields, ...values: bigint[]): void {
  fill(this, values);
}

const shared = {};
for (const [name, [bits]] of Object.entries(kinds)) {
  Object.assign(shared, {
    [name](this: Fields) {
      return (Number(this.mode) & constants.S_IFMT) === bits;
    },
  });
}
for (const { prototype } of [Stats, BigIntStats]) {
  Object.setPrototypeOf(prototype, shared);
  for (const time of release.statsMakeDatesLazily ? times : []) {
    Object.defineProperty(prototype, time, {
      enumerable: true,
      configurable: true,
      get() {
        return (this[time] = dateOf(this, time));
      },
      set(value) {
        Object.defineProperty(this, time, { value, writable: true });
      },
    });
  }
}

/** @param fields as the `status` call gives them */
export function toStats(fields: number[], bigint = false): Stats {
  const values: (number | bigint)[] = fields.slice(0, counts.length).map((count) => (bigint ? BigInt(count) : count));
  for (let at = counts.length; at < fields.length; at += 2) {
    const [seconds, nanoseconds] = [fields[at], fields[at + 1]];
    values.push(bigint ? BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds) : seconds * 1000 + nanoseconds / 1e6);
  }
  return Reflect.construct(bigint ? BigIntStats : Stats, values);
}

const type = Symbol('type');

export class Dirent {
  declare name: unknown;
  declare parentPath: unknown;
  declare path: unknown;
  declare [type]: number;

  constructor(name: unknown, kind: number, parentPath?: unknown) {
    this.name = name;
    if (release.entriesHaveParentPath) this.parentPath = parentPath;
    if (release.entriesHavePath) this.path = parentPath;
    this[type] = kind;
  }

  static {
    for (const [name, [, kind]] of Object.entries(kinds)) {
      const value = function (this: Dirent) {
        return this[type] === kind;
      };
      Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
    }
  }
}
