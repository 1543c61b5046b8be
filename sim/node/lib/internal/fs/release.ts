// How file operations differ between releases.
import { major } from '../profile';

const kibibytes = 1024;

export const release = {
  /** The most that one trip of `readFile` or `writeFile` moves. */
  callbackReadChunk: (major < 18 ? 8 : 512) * kibibytes,
  promiseChunk: (major < 18 ? 16 : 512) * kibibytes,
  movesWholeFiles: major >= 26,
  promiseReadsUntilEmpty: major < 18,
  promiseTruncateCloses: major >= 18,
  /** Microtask turns from the end of a request to the settling of its promise. */
  turnsToResolve: major < 20 ? 1 : 2,
  turnsToReject: major < 20 ? 1 : 4,

  takesSignals: major >= 18,
  takesFlush: major >= 20,
  takesAnyData: major < 18,
  statTakesSignal: major >= 24,
  allStatsTakeSignals: major >= 26,
  asyncStatMayFindNothing: major >= 24,
  codesOfNoEntry: major >= 22 ? ['ENOENT', 'ENOTDIR'] : ['ENOENT'],
  statsMakeDatesLazily: major >= 22,

  listsTrees: major >= 20,
  callbackListsTreeAtOnce: major === 20,
  listsTreeInOneTrip: major >= 26,
  typedTreesEnterLinks: major >= 22,
  closedDirRejects: major >= 22,
  entriesHaveParentPath: major >= 20,
  entriesHavePath: major === 20 || major === 22,
  mkdirNamesFirstMade: major >= 18,
  mkdirTrustsErrors: major >= 18,
  copiesNewTreeInOneTrip: major >= 26,
  copiesDirectoryTimes: major >= 26,
  rmdirRecurses: major >= 18 && major < 26,
  rmdirRejectsRecursive: major >= 26,
  copyRejectsExistingDirectory: major >= 22,

  handlesCountUses: major >= 18,
  resultPrototype: major >= 20 ? null : Object.prototype,
  streamsConstruct: major >= 18,
  streamsHaveOpenMethod: major < 26,
  streamWritesFailOnceDestroyed: major >= 20,
};
