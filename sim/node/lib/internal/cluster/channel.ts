// The pipe between a primary and one of its workers.

import type { Emitter } from '../../events';
import { codedError, invalidArgType, missingArgs } from '../errors';
import { refuse } from '../refuse';
import { fail, revive } from '../structured_clone';
import { afterCheckpoint, nextTick } from '../ticks';
import { cloneData } from '../web_class';
import { Endpoint } from '../workers/endpoint';

const threads = binding('threads');

/** What the cluster module's two sides tell each other. */
export interface Order {
  act?: string;
  /** Set if the sender waits for an answer, which has it as `ack`. */
  seq?: number;
  ack?: number;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each act has fields of its own.
  [field: string]: any;
}

type Letter = { json: string } | { clone: unknown } | { order: Order };

/** A ChildProcess or, in the worker, `process`. */
export type Peer = Emitter & {
  connected: boolean;
  send(...args: unknown[]): boolean;
  disconnect(): void;
};

export function post(port: number, value: unknown, label: string): void {
  threads.pack(value, [], cloneData, fail);
  threads.post(port, label);
}

export const letterInHand = <Value>(): Value => threads.unpack(revive) as Value;

export class Channel {
  readonly #endpoint: Endpoint;
  readonly #answers = new Map<number, (answer: Order) => void>();
  #asked = 0;

  constructor(
    port: number,
    private readonly peer: Peer,
    private readonly clones: boolean,
    private readonly onOrder: (order: Order) => void,
  ) {
    this.#endpoint = new Endpoint(port, { onMessage: () => this.#read(), onEnd: () => this.#hangUp() }, 'PipeWrap');
    this.#endpoint.listen('both');
    this.#endpoint.setRef(true);
    peer.connected = true;
    peer.send = (...args) => this.#send(...args);
    peer.disconnect = () => {
      if (peer.connected) return this.#hangUp();
      peer.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
    };
  }

  tell(order: Order, onAnswer?: (answer: Order) => void): void {
    if (!this.peer.connected) return;
    if (onAnswer) this.#answers.set(++this.#asked, onAnswer);
    post(this.#endpoint.id, { order: { ...order, seq: this.#asked } }, `cluster ${order.act ?? 'answer'}`);
  }

  #send(...[message, ...rest]: unknown[]): boolean {
    const callback = rest.find((item) => typeof item === 'function') as Callback | undefined;
    if (rest[0] && rest[0] !== callback) refuse('sending a socket or server to another process');
    if (!this.peer.connected) {
      const error = codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed');
      nextTick(() => (callback ? callback(error) : this.peer.emit('error', error)));
      return false;
    }
    if (message === undefined) throw missingArgs('message');
    if (!['string', 'object', 'number', 'boolean'].includes(typeof message)) {
      throw invalidArgType('message', 'one of type string, object, number, or boolean', message);
    }
    post(this.#endpoint.id, this.clones ? { clone: message } : { json: JSON.stringify(message) }, 'send');
    if (callback) nextTick(callback, null);
    return true;
  }

  // One read takes all the messages that have come, and each is then a tick. The end needs a read of its own.
  #read(): void {
    const port = this.#endpoint.id;
    let found = 'message';
    while (found === 'message') {
      const letter = letterInHand<Letter>();
      if (this.peer.connected) nextTick(() => this.#emit(letter));
      const next = threads.peek(port);
      if (next === 'closed' || (next === 'nothing' && 'order' in letter)) return;
      found = threads.take(port);
    }
    if (found === 'closed') afterCheckpoint(() => this.#hangUp());
  }

  #emit(letter: Letter): void {
    if (!('order' in letter))
      return void this.peer.emit('message', 'json' in letter ? JSON.parse(letter.json) : letter.clone, undefined);
    const { order } = letter;
    const handle = this.#answers.get(order.ack as number) ?? this.onOrder;
    this.#answers.delete(order.ack as number);
    handle(order);
  }

  #hangUp(): void {
    if (!this.peer.connected) return;
    this.peer.connected = false;
    nextTick(() => {
      this.#endpoint.close();
      this.peer.emit('disconnect');
    });
  }
}
