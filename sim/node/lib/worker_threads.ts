import { untransferable } from './internal/buffer/bytes';
import { defineLazy } from './internal/surface';
import { cloneData } from './internal/web_class';
import { environmentData, identity, SHARE_ENV } from './internal/workers/identity';
import { BroadcastChannel, internals, MessageChannel, MessagePort } from './internal/workers/ports';

const isObject = (value: unknown): value is object => Object(value) === value;

const members = {
  ...identity,
  isInternalThread: false,
  SHARE_ENV,
  MessagePort,
  MessageChannel,
  BroadcastChannel,
  receiveMessageOnPort: (port: unknown) => internals.receive(port),
  getEnvironmentData: (key: unknown) => environmentData.get(key),
  setEnvironmentData(key: unknown, value: unknown): void {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
  markAsUntransferable(value: unknown): void {
    if (isObject(value)) untransferable.add(value as ArrayBuffer);
  },
  isMarkedAsUntransferable: (value: unknown) => untransferable.has(value as ArrayBuffer),
  markAsUncloneable(value: unknown): void {
    if (isObject(value) && !(value instanceof ArrayBuffer)) Reflect.defineProperty(value, cloneData, { value: null });
  },
};

defineLazy(
  members,
  'Worker',
  () => require<typeof import('./internal/workers/worker')>('./internal/workers/worker').Worker,
);

export default members;
