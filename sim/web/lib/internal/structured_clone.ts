// https://html.spec.whatwg.org/#structuredserializewithtransfer
import { failed, requireArguments } from '../dom/idl';
import { shared } from './agent';
import { withoutCounters } from './counters';
import { DOMException } from './dom_exception';
import { cloneData } from './web_idl';
import { EventTarget } from '../dom/event_target';
import { Event } from '../dom/event';

const native = binding('clone');

/** On a port: a method that hands its end of the channel to a blank one. */
export const detach = Symbol.for('loopsim.detach');
export const isDetached = Symbol.for('loopsim.isDetached');

interface Transferable {
  [isDetached]: boolean;
  [detach](successor: object): void;
}

export interface Cloned {
  data: unknown;
  ports: object[];
}

const isPort = (item: unknown): item is Transferable => typeof (item as Transferable)?.[detach] === 'function';

/** For each clone under way, innermost last: what it sends in the place of a platform object. */
const describers = shared('describers', (): ((object: object) => unknown)[] => []);

export function markPlatformObjects(...types: { prototype: object }[]): void {
  for (const { prototype } of types) {
    Object.defineProperty(prototype, cloneData, {
      configurable: true,
      value() {
        return describers.at(-1)?.(this);
      },
    });
  }
}
markPlatformObjects(DOMException, Event, EventTarget);

/** From the last argument of `postMessage` or `structuredClone`. */
export function transferListOf(options: unknown): unknown[] {
  const list = Symbol.iterator in Object(options) ? options : (options as { transfer?: unknown })?.transfer;
  return [...((list as Iterable<unknown> | undefined) ?? [])];
}

/** The copy belongs to this window. `opening` begins the message of an error. */
export function clone(value: unknown, transfers: unknown[], opening: string): Cloned {
  if (transfers.length === 0 && Object(value) !== value && typeof value !== 'symbol') return { data: value, ports: [] };
  const fail = (message: string): never => {
    throw new DOMException(opening + withoutCounters(message), 'DataCloneError');
  };
  transfers.forEach((item, index) => {
    const kind = isPort(item) ? 'Port' : binding('inspect').isArrayBuffer(item) ? 'ArrayBuffer' : undefined;
    if (!kind) fail(`Value at index ${index} does not have a transferable type.`);
    if (transfers.indexOf(item) < index) fail(`${kind} at index ${index} is a duplicate of an earlier ${kind}.`);
    if (isPort(item) && item[isDetached]) fail(`Port at index ${index} is already neutered.`);
    if (!isPort(item) && !native.isTransferable(item)) fail(`ArrayBuffer at index ${index} is already detached.`);
  });
  const ports = transfers.filter(isPort);
  const successors = ports.map(() => require<typeof import('./ports')>('./ports').blankPort());
  const revive = (data: { port?: number; message: string; name: string }): object =>
    data.port === undefined ? new DOMException(data.message, data.name) : successors[data.port];
  const describe = (object: object) => {
    if (object instanceof DOMException) return { message: object.message, name: object.name };
    if (!isPort(object))
      return fail(`${(object as Record<symbol, string>)[Symbol.toStringTag]} object could not be cloned.`);
    return ports.includes(object)
      ? { port: ports.indexOf(object) }
      : fail('A MessagePort could not be cloned because it was not transferred.');
  };
  const buffers = transfers.filter((item) => !isPort(item));
  describers.push(describe);
  try {
    const data = native.clone(value, buffers, cloneData, revive, fail);
    ports.forEach((port, index) => port[detach](successors[index]));
    return { data, ports: successors };
  } finally {
    describers.pop();
  }
}

export function structuredClone(value: unknown, options: unknown = undefined): unknown {
  const opening = failed('structuredClone', 'Window');
  requireArguments(arguments.length, 1, opening);
  return clone(value, transferListOf(options), opening).data;
}
