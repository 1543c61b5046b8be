import { constants, formsOf, operations, Stats } from './internal/file_reads';
import { loadBuiltin } from './internal/modules/builtins';
import { queueTrips } from './internal/pool';
import { refuse } from './internal/refuse';
import { validateCallback } from './internal/validate';

const native = binding('process');

const callbackForms = formsOf((operation) => (path: unknown, options: unknown, last?: unknown) => {
  const callback = last ?? options;
  validateCallback(callback, 'cb');
  const { trips, error, value } = operation(path, last ? options : undefined);
  if (error) error.stack = String(error); // For real it is made outside JavaScript, with no frames.
  const answer = error ? [error] : value === undefined ? [null] : [null, value];
  queueTrips(trips, 'FSReqCallback', () => callback(...answer));
});

const syncForms = formsOf(
  (operation) => (path: unknown, options?: { throwIfNoEntry?: boolean }) => {
    const { trips, error, value } = operation(path, options);
    binding('files').chargeOperations(trips);
    if (error && !(options?.throwIfNoEntry === false && /^ENO(ENT|TDIR)/.test(error.message))) throw error;
    return value;
  },
  'Sync',
);

function existsSync(path: unknown): boolean {
  try {
    return typeof path !== 'number' && !operations.access(path).error;
  } catch {
    return false;
  }
}

// Programs that study the loop print this way, to be sure that the write itself is not deferred.
function writeSync(fd: unknown, data: unknown, ...rest: unknown[]): number {
  const isWhole = rest.length === 0 && (typeof data === 'string' || ArrayBuffer.isView(data));
  if ((fd !== 1 && fd !== 2) || !isWhole)
    refuse('fs.writeSync, other than of a whole string or buffer to descriptor 1 or 2,');
  return native.print(fd, data as string | ArrayBufferView);
}

export default {
  ...callbackForms,
  ...syncForms,
  existsSync,
  writeSync,
  Stats,
  constants,
  get promises() {
    return loadBuiltin('fs/promises') ?? refuse('fs.promises on this release');
  },
};
