import { profile } from './internal/profile';
import process from './process';

/** Node warns only if the program's own code asked for the module. */
function isWantedByPackage(): boolean {
  const limits = Error as { stackTraceLimit?: number };
  const { stackTraceLimit } = limits;
  limits.stackTraceLimit = 30;
  const { stack } = new Error();
  limits.stackTraceLimit = stackTraceLimit;
  return `${stack}`.includes('/node_modules/');
}

if (profile.punycodeIsDeprecated && !isWantedByPackage()) {
  const message = 'The `punycode` module is deprecated. Please use a userland alternative instead.';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0040');
}

export default { ...require<object>('punycode/punycode.js'), version: '2.1.0' };
