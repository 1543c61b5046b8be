import { codedError } from '../internal/errors';
import { paths, toPath } from '../internal/fs/arguments';
import { constants } from '../internal/fs/constants';
import { ofPaths, removeTree } from '../internal/fs/operations';
import { mapped, type Operation, promiseOf } from '../internal/fs/steps';

const handles = () => require<typeof import('../internal/fs/file_handle')>('../internal/fs/file_handle');

/** These take a handle where the other forms take a descriptor. */
const ofHandles = (operation: Operation): Operation =>
  function (file, ...args) {
    const fd = typeof file === 'object' ? handles().FileHandle.descriptorOf(file) : undefined;
    if (fd === -1) throw codedError(Error, 'EBADF', 'file closed');
    return operation.call(this, fd ?? toPath(file), ...args);
  };

const operations: Record<string, Operation> = {
  ...ofPaths,
  open: (path, flags, mode) =>
    mapped(ofPaths.open.call('promise', path, flags, mode), (fd) => new (handles().FileHandle)(fd)),
  readFile: ofHandles(ofPaths.readFile),
  writeFile: ofHandles(ofPaths.writeFile),
  appendFile: ofHandles(ofPaths.appendFile),
};

const forms: Record<string, (...args: unknown[]) => Promise<unknown>> = {};
for (const [name, operation] of Object.entries(operations)) {
  const form = (...args: unknown[]) => promiseOf(() => operation.apply('promise', args));
  forms[name] = Object.defineProperty(form, 'name', { value: name });
}

// It hands on another function's promise, which shows in how late a wrong argument rejects.
async function appendFile(...args: unknown[]): Promise<unknown> {
  return forms.appendFile(...args);
}

async function lchmod(): Promise<never> {
  throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The lchmod() method is not implemented');
}

async function mkdtempDisposable(prefix: unknown, options?: unknown): Promise<object> {
  const path = await forms.mkdtemp(prefix, options);
  const whole = paths().resolve(String(path));
  const remove = () => promiseOf(() => removeTree(whole));
  return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
}

export default { ...forms, appendFile, lchmod, mkdtempDisposable, constants };
