// https://html.spec.whatwg.org/#channel-messaging
import { defineHandlers } from '../dom/event_handlers';
import { dispatchTrusted, EventTarget } from '../dom/event_target';
import { exposeInterface, failed, requireArguments } from '../dom/idl';
import { thisWindow } from './agent';
import { internal, requireInternal } from './checks';
import { MessageEvent } from './events';
import { clone, type Cloned, detach, isDetached, transferListOf } from './structured_clone';
import { slotFor } from './tasks';
import { domException } from './web_idl';

const loop = binding('loop');

/** One end of a channel. It passes from port to port as they are transferred, with its undelivered messages. */
interface End {
  /** The loop's number for the port that has it now. */
  queue: number;
  inbox: Set<Cloned>;
  receive?: (message: Cloned) => void;
  other?: End;
}

const end = Symbol.for('loopsim.channelEnd');

function send(to: End, message: Cloned): void {
  const { queue } = to;
  to.inbox.add(message);
  const deliver = () => to.queue === queue && to.inbox.delete(message) && to.receive?.(message);
  loop.sendToPort(slotFor(deliver), queue);
}

function attach(port: MessagePort, own: End): void {
  port[end] = own;
  own.queue = loop.addPort();
  own.receive = ({ data, ports }) => {
    if (thisWindow.isDestroyed) return;
    dispatchTrusted(port, new MessageEvent('message', { data, ports: Object.freeze(ports) }));
  };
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
    const cloned = clone(message, transfers, opening);
    const other = this[end]?.other;
    if (other?.receive) send(other, cloned);
  }

  start(): void {
    if (this[end]) loop.startPort(this[end].queue);
  }

  close(): void {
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
