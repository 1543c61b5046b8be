import { untransferable } from './buffer/bytes';
import { withoutCounters } from './counters';
import { DOMException } from './dom_exception';
import { codedError, missingArgs } from './errors';
import { profile } from './profile';
import { cloneData } from './web_class';

const native = binding('clone');

function fail(message: string): never {
  throw new DOMException(withoutCounters(message), 'DataCloneError');
}

// DOMException is the one class of ours with a clone of its own. Older releases see an object without properties.
Object.defineProperty(DOMException.prototype, cloneData, {
  value(this: DOMException) {
    return profile.cloneFollowsWebIdl && { message: this.message, name: this.name, stack: this.stack };
  },
});

const revive = (data: Error | false): object =>
  data ? Object.assign(new DOMException(data.message, data.name), { stack: data.stack }) : {};

const invalidOption = (message: string) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

function transferListOf(options: unknown): unknown[] {
  if (options === undefined || options === null) return [];
  const prefix = "Failed to execute 'structuredClone':";
  if (Object(options) !== options) throw invalidOption(`${prefix} Options cannot be converted to a dictionary`);
  const { transfer = [] } = options as { transfer?: Iterable<unknown> };
  if (Object(transfer) === transfer && Symbol.iterator in transfer) return [...transfer];
  throw invalidOption(`${prefix} transfer in Options can not be converted to sequence.`);
}

function rejectTransfer(item: unknown): never {
  if (!profile.cloneFollowsWebIdl) {
    throw codedError(TypeError, 'ERR_INVALID_TRANSFER_OBJECT', 'Found invalid object in transferList');
  }
  if (Object(item) !== item) throw invalidOption('Value is not an object');
  return fail('Found invalid value in transferList.');
}

function checkedTransfers(list: unknown[]): unknown[] {
  return list.filter((item, index) => {
    if (!(item instanceof ArrayBuffer)) rejectTransfer(item);
    if (list.indexOf(item) < index) fail('Transfer list contains duplicate ArrayBuffer');
    if (native.isTransferable(item) && !untransferable.has(item)) return true;
    // Older releases copy what they cannot move.
    return profile.cloneFollowsWebIdl && fail('Cannot transfer object of unsupported type.');
  });
}

export function structuredClone<Value>(value: Value, options?: unknown): Value {
  if (arguments.length === 0)
    throw missingArgs(profile.cloneFollowsWebIdl ? 'The value argument must be specified' : 'value');
  return native.clone(value, checkedTransfers(transferListOf(options)), cloneData, revive, fail);
}
