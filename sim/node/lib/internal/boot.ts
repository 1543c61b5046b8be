// Turns a bare V8 context into a Node process that is ready for its main script.

import { emitBeforeExit, emitExit, exitCode } from './exit';
import { installGlobals } from './globals';
import { protectLibrary } from './intrinsics';
import { adaptLanguage, replace, withLateGlobals } from './language';
import { atStart } from './loader';
import { runMain } from './modules/entry';
import { major } from './profile';

const stack = () => require<typeof import('./stack')>('./stack');
const rejections = () => require<typeof import('./rejections')>('./rejections');
const uncaught = () => require<typeof import('./uncaught')>('./uncaught');
const importer = () => require<typeof import('./modules/import')>('./modules/import');

binding('realm').setHooks({
  runMain,
  emitBeforeExit,
  emitExit,
  exitCode,
  formatStack: (error, sites) => stack().formatStack(error, sites),
  trackRejection: (event, promise, value) => rejections().trackRejection(event, promise, value),
  reportRejections: () => rejections().reportRejections(),
  handleUncaught: (error, ...thrownAt) => uncaught().handleUncaught(error, 'uncaughtException', thrownAt),
  importDynamically: (referrer, specifier, attributes) => importer().importDynamically(referrer, specifier, attributes),
});

withLateGlobals(installGlobals);
adaptLanguage();
protectLibrary();
atStart(() => {
  replace(Error, { prepareStackTrace: (error: object, sites: CallSite[]) => stack().plainStack(error, sites) });
  const embeddedMajor = 24;
  if (major !== embeddedMajor) require<typeof import('./language_age')>('./language_age').matchRelease();
});
