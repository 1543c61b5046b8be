// https://html.spec.whatwg.org/#structuredserializewithtransfer
import { failed, requireArguments } from '../dom/idl';
import { isWorker, shared, windowOf } from './agent';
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

export const isPort = (item: unknown): item is Transferable => typeof (item as Transferable)?.[detach] === 'function';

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

type Fail = (message: string, value?: unknown) => never;

/** `opening` begins the message of the error. */
export const cloneFailure =
  (opening: string): Fail =>
  (message, value) => {
    throw new DOMException(
      opening + require<typeof import('./quoted_functions')>('./quoted_functions').cloneMessage(message, value),
      'DataCloneError',
    );
  };

export function checkTransfers(transfers: unknown[], fail: Fail): void {
  transfers.forEach((item, index) => {
    const kind = isPort(item) ? 'Port' : binding('inspect').isArrayBuffer(item) ? 'ArrayBuffer' : undefined;
    if (!kind) fail(`Value at index ${index} does not have a transferable type.`);
    if (transfers.indexOf(item) < index) fail(`${kind} at index ${index} is a duplicate of an earlier ${kind}.`);
    if (isPort(item) && item[isDetached]) fail(`Port at index ${index} is already neutered.`);
    if (!isPort(item) && !native.isTransferable(item)) fail(`ArrayBuffer at index ${index} is already detached.`);
  });
}

type Blobs = typeof import('./fetch/blob');

/** What is sent in the place of a platform object other than a port. */
interface Plain {
  tag: string;
  name: string;
  message: string;
  parts: Uint8Array[];
  type: string;
  lastModified: number;
}

function describePlain(object: object, fail: Fail): Partial<Plain> {
  const { name, message, type, lastModified } = object as Plain;
  const tag = (object as Record<symbol, string>)[Symbol.toStringTag];
  if (tag === 'DOMException') return { tag, name, message };
  if (tag !== 'Blob' && tag !== 'File') return fail(`${tag} object could not be cloned.`);
  const { partsOf } = windowOf(object).load<Blobs>('internal/fetch/blob');
  return { tag, name, type, lastModified, parts: partsOf(object as InstanceType<Blobs['Blob']>) };
}

export function revivePlain(data: object): object {
  const { tag, name, message, parts, ...options } = data as Plain;
  if (tag === 'DOMException') return new DOMException(message, name);
  const { Blob, File } = require<Blobs>('./fetch/blob');
  return tag === 'File' ? new File(parts, name, options) : new Blob(parts, options);
}

/** Runs a serialization. `describePort` gives false for a port that is not being transferred. */
export function describing<Result>(describePort: (port: object) => object | false, fail: Fail, write: () => Result) {
  describers.push((object) =>
    isPort(object)
      ? describePort(object) || fail('A MessagePort could not be cloned because it was not transferred.')
      : describePlain(object, fail),
  );
  try {
    return write();
  } finally {
    describers.pop();
  }
}

/** The copy belongs to this window. */
export function clone(value: unknown, transfers: unknown[], opening: string): Cloned {
  if (transfers.length === 0 && Object(value) !== value && typeof value !== 'symbol') return { data: value, ports: [] };
  const fail = cloneFailure(opening);
  checkTransfers(transfers, fail);
  const ports = transfers.filter(isPort);
  const successors = ports.map(() => require<typeof import('./ports')>('./ports').blankPort());
  const revive = (data: { port?: number }) => (data.port === undefined ? revivePlain(data) : successors[data.port]);
  const describePort = (port: object) =>
    ports.includes(port as Transferable) && { port: ports.indexOf(port as Transferable) };
  const buffers = transfers.filter((item) => !isPort(item));
  const data = describing(describePort, fail, () => native.clone(value, buffers, cloneData, revive, fail));
  ports.forEach((port, index) => port[detach](successors[index]));
  return { data, ports: successors };
}

export function structuredClone(value: unknown, options: unknown = undefined): unknown {
  const opening = failed('structuredClone', isWorker ? 'WorkerGlobalScope' : 'Window');
  requireArguments(arguments.length, 1, opening);
  return clone(value, transferListOf(options), opening).data;
}
