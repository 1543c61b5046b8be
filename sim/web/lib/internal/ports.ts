// https://html.spec.whatwg.org/#channel-messaging
import { defineHandlers } from '../dom/event_handlers';
import { dispatchTrusted, EventTarget } from '../dom/event_target';
import { exposeInterface, failed, requireArguments } from '../dom/idl';
import { thisWindow } from './agent';
import { internal, requireInternal } from './checks';
import { MessageEvent } from './events';
import { refuse } from './refuse';
import { clone, type Cloned, detach, isDetached, transferListOf } from './structured_clone';
import { slotFor } from './tasks';
import { domException } from './web_idl';

const loop = binding('loop');
const letters = () => require<typeof import('../workers/letters')>('../workers/letters');

/** One end of a channel. It passes from port to port as they are transferred, with its undelivered messages. */
interface End {
  /** The loop's number for the port that has it now. */
  queue: number;
  inbox: Set<Cloned>;
  isStarted?: boolean;
  receive?: (message: Cloned) => void;
  other?: End;
  /** In place of `other`, once that is in another loop: this end of a channel between loops. */
  line?: number;
}

const end = Symbol.for('loopsim.channelEnd');

function send(to: End, message: Cloned): void {
  const { queue } = to;
  to.inbox.add(message);
  const deliver = () => to.queue === queue && to.inbox.delete(message) && to.receive?.(message);
  loop.sendToPort(slotFor(deliver), queue);
}

export function dispatchMessage(target: object, { data, ports }: Cloned): void {
  dispatchTrusted(target, new MessageEvent('message', { data, ports: Object.freeze(ports) }));
}

function listenToLine(own: End): void {
  const { line, queue } = own;
  if (!line || !own.isStarted) return;
  const receive = (message: Cloned) => {
    if (!own.line) refuse('transferring a MessagePort to a worker while a message to it is queued');
    if (own.queue === queue) own.receive?.(message);
    else send(own, message);
  };
  letters().listen(line, receive, queue);
}

function attach(port: MessagePort, own: End): void {
  port[end] = own;
  own.queue = loop.addPort();
  own.receive = (message) => void (thisWindow.isDestroyed || dispatchMessage(port, message));
  own.isStarted = false;
  for (const message of own.inbox) send(own, message);
}

const adopt = Symbol.for('loopsim.adoptEnd');
const opening = failed('postMessage', 'MessagePort');

export class MessagePort extends EventTarget {
  [end]?: End;
  [isDetached] = false;

  constructor(key?: unknown) {
    super();
    requireInternal(key, 'MessagePort');
  }

  postMessage(message: unknown, options: unknown = undefined): void {
    requireArguments(arguments.length, 1, opening);
    const transfers = transferListOf(options);
    if (transfers.includes(this)) {
      throw domException(
        `${opening}Port at index ${transfers.indexOf(this)} contains the source port.`,
        'DataCloneError',
      );
    }
    if (this[end]?.line) return letters().post(this[end].line, message, transfers, opening);
    const cloned = clone(message, transfers, opening);
    const other = this[end]?.other;
    if (other?.receive) send(other, cloned);
  }

  start(): void {
    const own = this[end];
    if (!own || own.isStarted) return;
    own.isStarted = true;
    loop.startPort(own.queue);
    listenToLine(own);
  }

  close(): void {
    if (this[end]?.line) binding('threads').close(this[end].line);
    if (this[end]) this[end].receive = undefined;
    this[end] = undefined;
  }

  [detach](successor: MessagePort): void {
    if (this[end]) successor[adopt](this[end]);
    this[end] = undefined;
    this[isDetached] = true;
  }

  [adopt](own: End): void {
    attach(this, own);
  }
}
exposeInterface(MessagePort);
defineHandlers(MessagePort.prototype, ['messageerror']);
defineHandlers(MessagePort.prototype, ['message'], (port) => Reflect.apply(start, port, []));
const { start } = MessagePort.prototype;

export const blankPort = () => new MessagePort(internal);

/** A port on its way to another loop: its line, and a channel that holds the messages that it has not delivered. */
export interface Ticket {
  line?: number;
  backlog?: number;
}

export function depart(port: MessagePort): Ticket {
  const own = port[end];
  if (!own) return {};
  const ticket: Ticket = { line: own.line };
  if (own.line) binding('threads').release(own.line);
  if (own.other) {
    [own.other.line, ticket.line] = letters().openChannel();
    own.other.other = undefined;
    listenToLine(own.other);
  }
  own.line = own.other = own.receive = port[end] = undefined;
  if (own.inbox.size === 0) return ticket;
  const [writing, backlog] = letters().openChannel();
  for (const message of own.inbox) letters().send(writing, message);
  own.inbox.clear();
  binding('threads').close(writing);
  return { ...ticket, backlog };
}

export function arrive(port: MessagePort, { line, backlog }: Ticket): void {
  const threads = binding('threads');
  const inbox = new Set<Cloned>();
  if (line) threads.adopt(line);
  if (backlog) {
    threads.adopt(backlog);
    while (threads.take(backlog) === 'message') inbox.add(letters().unpack());
    threads.close(backlog);
  }
  attach(port, { queue: 0, inbox, line });
}

export class MessageChannel {
  readonly #ports = [blankPort(), blankPort()];

  constructor() {
    const ends = this.#ports.map((): End => ({ queue: 0, inbox: new Set() }));
    this.#ports.forEach((port, index) => attach(port, Object.assign(ends[index], { other: ends[1 - index] })));
  }

  get port1(): MessagePort {
    return this.#ports[0];
  }

  get port2(): MessagePort {
    return this.#ports[1];
  }
}
exposeInterface(MessageChannel);
