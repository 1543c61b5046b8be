import { untransferable } from './buffer/bytes';
import { DOMException } from './dom_exception';
import { codedError, missingArgs } from './errors';
import { profile } from './profile';
import { cloneData } from './web_class';

const native = binding('clone');

export function fail(message: string, value?: unknown): never {
  throw new DOMException(
    require<typeof import('./quoted_functions')>('./quoted_functions').cloneMessage(message, value),
    'DataCloneError',
  );
}

// DOMException is the one class of ours with a clone of its own. Older releases see an object without properties.
Object.defineProperty(DOMException.prototype, cloneData, {
  value(this: DOMException) {
    return profile.cloneFollowsWebIdl && { message: this.message, name: this.name, stack: this.stack };
  },
});

export function revive(data: Error | { port: number } | false): object {
  if (!data) return {};
  if ('port' in data) return require<typeof import('./workers/ports')>('./workers/ports').portFor(data.port);
  return Object.assign(new DOMException(data.message, data.name), { stack: data.stack });
}

export const travelling = Symbol('travelling');

/** A port: it cannot be copied, only transferred. */
export interface Travelling {
  /** What stands for it in the clone, and how it leaves once that has been made. */
  [travelling](): { data: object; leave(): void };
}

let departures = new Map<unknown, ReturnType<Travelling[typeof travelling]>>();

/** A Travelling's `cloneData`. */
export function dataOfTravelling(this: Travelling): object {
  const departure = departures.get(this);
  if (departure) return departure.data;
  const text = 'Object that needs transfer was found in message but not listed in transferList';
  if (profile.cloneFollowsWebIdl) fail(text);
  throw codedError(TypeError, 'ERR_MISSING_TRANSFERABLE_IN_TRANSFER_LIST', text);
}

/** Checks a transfer list, and has its ports leave if `clone` succeeds. */
export function withTransfers<Result>(
  list: unknown[],
  clone: (buffers: unknown[], ports: Travelling[]) => Result,
): Result {
  const ports = list.filter((item): item is Travelling => travelling in Object(item));
  const buffers = checkedTransfers(list.filter((item) => !(travelling in Object(item))));
  const outer = departures;
  try {
    departures = new Map(ports.map((port) => [port, port[travelling]()]));
    if (departures.size < ports.length) fail('Transfer list contains duplicate MessagePort');
    const result = clone(buffers, ports);
    for (const departure of departures.values()) departure.leave();
    return result;
  } finally {
    departures = outer;
  }
}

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
  const transfers = transferListOf(options);
  if (!transfers.some((item) => travelling in Object(item)))
    return native.clone(value, checkedTransfers(transfers), cloneData, revive, fail);
  // A port must leave before it can arrive.
  withTransfers(transfers, (buffers) => binding('threads').pack(value, buffers, cloneData, fail));
  return binding('threads').unpack(revive) as Value;
}
