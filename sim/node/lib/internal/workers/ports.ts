// MessagePort, MessageChannel and BroadcastChannel.

import { codedError, missingArgs } from '../errors';
import { defineEventHandler, didListen, Event, EventTarget, stateOf } from '../event_target';
import { dataOfTravelling, fail, revive, type Travelling, travelling, withTransfers } from '../structured_clone';
import { callbacks } from '../ticks';
import { cloneData, customInspect, domException, type InspectOptions, inspectInside } from '../web_class';
import { Endpoint } from './endpoint';
import { MessageEvent, NodeEventTarget, plainValues } from './node_event_target';

export { MessageEvent };

const threads = binding('threads');
const loop = binding('loop');
const ours = Symbol('ours');

const invalidArgument = (message: string) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
const isIterable = (value: unknown): value is Iterable<unknown> =>
  Object(value) === value && Symbol.iterator in Object(value);

function transferListOf(given: unknown): unknown[] {
  if (given === undefined || given === null) return [];
  if (isIterable(given)) return [...given];
  if (Object(given) !== given) throw invalidArgument('Optional transferList argument must be an iterable');
  const { transfer = [] } = given as { transfer?: unknown };
  if (!isIterable(transfer)) throw invalidArgument('Optional options.transfer argument must be an iterable');
  return [...transfer];
}

/** What the library itself may do with a port. */
export let internals: {
  send(port: MessagePort, value: unknown, transfers: unknown[], label: string): void;
  receive(port: unknown): { message: unknown } | undefined;
  /** Delivers all that has come, with no checkpoint in between. */
  drain(port: MessagePort): void;
  stop(port: MessagePort): void;
  /** Has the port neither start nor hold the loop for its listeners' sake, nor close when the other end does. */
  manage(port: MessagePort): MessagePort;
};

export class MessagePort extends NodeEventTarget implements Travelling {
  readonly #endpoint: Endpoint;
  #state: 'open' | 'closing' | 'closed' = 'open';
  #isStarted = false;
  #isManaged = false;
  #hasListeners = false;
  #onmessage: Callback | null = null;
  readonly #callOnmessage = (event: Event) => this.#onmessage?.call(this, event);

  constructor(key?: unknown, id = 0) {
    if (key !== ours) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    super();
    this.#endpoint = new Endpoint(id, { onMessage: () => this.#deliver(), onEnd: () => this.#close() }, 'MessagePort');
  }

  postMessage(...args: [value?: unknown, transfers?: unknown]): true | undefined {
    if (args.length === 0)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    this.#send(args[0], transferListOf(args[1]), 'postMessage');
    return this.#state === 'open' || undefined;
  }

  start(): void {
    this.#isStarted = true;
    this.#listen();
  }

  close(callback?: unknown): void {
    if (typeof callback === 'function') this.once('close', callback as Callback);
    this.#close();
  }

  ref(): void {
    this.#endpoint.setRef(true);
    this.#listen();
  }

  unref(): void {
    this.#endpoint.setRef(false);
    this.#listen();
  }

  hasRef(): boolean {
    return this.#endpoint.hasRef();
  }

  get onmessage(): Callback | null {
    return this.#onmessage;
  }

  set onmessage(handler: unknown) {
    this.#onmessage = typeof handler === 'function' ? (handler as Callback) : null;
    if (this.#onmessage) this.addEventListener('message', this.#callOnmessage);
    else this.removeEventListener('message', this.#callOnmessage);
  }

  override [didListen](type: string): void {
    const hasListeners = Boolean(stateOf(this).chains.get('message')?.size);
    if (type === 'message' && !this.#isManaged && hasListeners !== this.#hasListeners) {
      this.#isStarted = this.#hasListeners = hasListeners;
      this.#endpoint.setRef(hasListeners);
    }
    this.#listen();
  }

  [travelling](): ReturnType<Travelling[typeof travelling]> {
    if (this.#state !== 'open') fail('MessagePort in transfer list is already detached');
    const leave = () => {
      this.#endpoint.release();
      this.#close();
    };
    return { data: { port: this.#endpoint.id }, leave };
  }

  [customInspect](_depth: number, options: InspectOptions): string {
    const fields = this.#state === 'closed' ? { active: false } : { active: true, refed: this.hasRef() };
    return `MessagePort [EventTarget] ${inspectInside(fields, options)}`;
  }

  // A port that nobody could tell from a closed one is not looked at, which spares a search its races.
  #listen(): void {
    if (this.#state !== 'open') return;
    const endMatters = this.listenerCount('close') > 0 || (this.hasRef() && !this.#isManaged);
    if (this.#isStarted) this.#endpoint.listen(endMatters || !this.#isManaged ? 'both' : 'messages');
    else this.#endpoint.listen(endMatters ? 'end' : 'nothing');
  }

  #send(value: unknown, transfers: unknown[], label: string): void {
    if (transfers.includes(this)) fail('Transfer list contains source port');
    withTransfers(transfers, (buffers, ports) => threads.pack([ports, value], buffers, cloneData, fail));
    threads.post(this.#state === 'open' ? this.#endpoint.id : 0, label);
  }

  #deliver(): void {
    const [ports, data] = threads.unpack(revive) as [MessagePort[], unknown];
    const event = new MessageEvent('message', { data, ports });
    plainValues.set(event, data);
    this.dispatchEvent(event);
  }

  #take(): boolean {
    const found = this.#state === 'closed' ? 'nothing' : threads.take(this.#endpoint.id);
    if (found === 'closed') this.#close();
    return found === 'message';
  }

  #close(): void {
    if (this.#state !== 'open') return;
    this.#state = 'closing';
    // One that is being served goes on through what it holds.
    if (!binding('workers').isServing(this.#endpoint.id)) this.#endpoint.listen('nothing');
    loop.close(
      callbacks.add(() => {
        this.#state = 'closed';
        this.#endpoint.close();
        this.dispatchEvent(new Event('close'));
      }),
    );
  }

  static {
    internals = {
      send: (port, value, transfers, label) => port.#send(value, transfers, label),
      receive(given) {
        const port = broadcastPorts.get(given as object) ?? given;
        if (!(port instanceof MessagePort)) throw invalidArgument('The "port" argument must be a MessagePort instance');
        return port.#take() ? { message: (threads.unpack(revive) as unknown[])[1] } : undefined;
      },
      drain(port) {
        while (port.#take()) port.#deliver();
      },
      stop(port) {
        port.#isStarted = false;
        port.#listen();
      },
      manage(port) {
        port.#isManaged = true;
        return port;
      },
    };
  }
}

defineEventHandler(MessagePort.prototype, 'messageerror');
Object.defineProperty(MessagePort.prototype, cloneData, { value: dataOfTravelling });

export const portFor = (id: number): MessagePort => new MessagePort(ours, id);

export class MessageChannel {
  port1: MessagePort;
  port2: MessagePort;

  constructor() {
    [this.port1, this.port2] = threads.openChannel().map(portFor);
  }
}

const broadcastPorts = new WeakMap<object, MessagePort>();

export class BroadcastChannel extends EventTarget {
  readonly #name: string;
  readonly #pass = (data: unknown) => this.dispatchEvent(new MessageEvent('message', { data }));

  constructor(...args: [name?: unknown]) {
    if (args.length === 0) throw missingArgs('name');
    super();
    this.#name = `${args[0]}`;
    broadcastPorts.set(this, portFor(threads.openBroadcast(this.#name)).on('message', this.#pass));
  }

  get name(): string {
    return this.#name;
  }

  postMessage(...args: [value?: unknown]): void {
    if (args.length === 0) throw missingArgs('message');
    const port = broadcastPorts.get(this);
    if (!port) throw domException('BroadcastChannel is closed.', 'InvalidStateError');
    internals.send(port, args[0], [], 'broadcast');
  }

  close(): void {
    broadcastPorts.get(this)?.off('message', this.#pass).close();
    broadcastPorts.delete(this);
  }

  ref(): this {
    broadcastPorts.get(this)?.ref();
    return this;
  }

  unref(): this {
    broadcastPorts.get(this)?.unref();
    return this;
  }

  [customInspect](_depth: number, options: InspectOptions): string {
    return `BroadcastChannel ${inspectInside({ name: this.#name, active: broadcastPorts.has(this) }, options)}`;
  }
}

for (const type of ['message', 'messageerror']) defineEventHandler(BroadcastChannel.prototype, type);
