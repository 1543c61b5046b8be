// https://html.spec.whatwg.org/#posting-messages and #broadcasting-to-other-browsing-contexts
import { defineHandlers } from '../dom/event_handlers';
import { dispatchTrusted, EventTarget } from '../dom/event_target';
import { exposeInterface, failed, isObject, requireArguments } from '../dom/idl';
import { agent, origin, shared, thisWindow } from './agent';
import { MessageEvent } from './events';
import { clone, transferListOf } from './structured_clone';
import { queueTask, slotFor } from './tasks';
import { domException } from './web_idl';

function isForUs(targetOrigin: string, opening: string): boolean {
  if (['*', '/', origin].includes(targetOrigin)) return true;
  const url = require<typeof import('./url')>('./url').URL.parse(targetOrigin);
  if (url) return url.origin === origin;
  throw domException(`${opening}Invalid target origin '${targetOrigin}' in a call to 'postMessage'.`, 'SyntaxError');
}

export function postMessage(message: unknown, options: unknown = {}, transfer: unknown = undefined): void {
  const opening = failed('postMessage', 'Window');
  requireArguments(arguments.length, 1, opening);
  const hasOptions = isObject(options) || options === null;
  const targetOrigin = hasOptions ? ((options as { targetOrigin?: unknown })?.targetOrigin ?? '/') : options;
  const isDelivered = isForUs(`${targetOrigin}`, opening);
  const { data, ports } = clone(message, transferListOf(hasOptions ? options : transfer), opening);
  const fields = { data, origin, source: (agent.entry ?? thisWindow).global, ports: Object.freeze(ports) };
  if (isDelivered) queueTask('postedMessage', () => dispatchTrusted(globalThis, new MessageEvent('message', fields)));
}

type Receive = (data: unknown) => void;

/** By name, oldest first. */
const channels = shared('broadcastChannels', () => new Map<string, Set<Receive>>());

const letters = () => require<typeof import('../workers/letters')>('../workers/letters');

/** By name, this loop's port to the others. Unset until there are others. */
const otherLoops = shared('broadcastLines', (): { lines?: Map<string, number> } => ({}));

function broadcast(name: string, data: unknown, sender?: Receive): void {
  const peers = channels.get(name) as Set<Receive>;
  [...peers]
    .filter((receive) => receive !== sender)
    .forEach((receive, index) =>
      binding('loop').broadcast(
        slotFor(() => peers.has(receive) && receive(data)),
        index === 0,
      ),
    );
}

function openLine(name: string): void {
  if (otherLoops.lines?.has(name) !== false) return;
  const line = binding('threads').openBroadcast(name);
  otherLoops.lines.set(name, line);
  letters().listen(line, ({ data }) => broadcast(name, data));
}

/** From now on, broadcasts go to and come from other loops too. */
export function shareBroadcasts(): void {
  otherLoops.lines ??= new Map();
  for (const name of channels.keys()) openLine(name);
}

export class BroadcastChannel extends EventTarget {
  readonly #name: string;
  readonly #peers: Set<Receive>;
  readonly #receive: Receive = (sent) => {
    if (thisWindow.isDestroyed) return;
    dispatchTrusted(this, new MessageEvent('message', { data: clone(sent, [], '').data, origin }));
  };

  constructor(name: unknown) {
    super();
    requireArguments(arguments.length, 1, "Failed to construct 'BroadcastChannel': ");
    this.#name = `${name}`;
    this.#peers = (channels.get(this.#name) ?? new Set<Receive>()).add(this.#receive);
    channels.set(this.#name, this.#peers);
    openLine(this.#name);
  }

  get name(): string {
    return this.#name;
  }

  postMessage(message: unknown): void {
    const opening = failed('postMessage', 'BroadcastChannel');
    requireArguments(arguments.length, 1, opening);
    if (!this.#peers.has(this.#receive)) throw domException(`${opening}Channel is closed`, 'InvalidStateError');
    const { data } = clone(message, [], opening);
    broadcast(this.#name, data, this.#receive);
    const line = otherLoops.lines?.get(this.#name);
    if (line) letters().send(line, { data, ports: [] });
  }

  close(): void {
    this.#peers.delete(this.#receive);
  }
}
exposeInterface(BroadcastChannel);
defineHandlers(BroadcastChannel.prototype, ['message', 'messageerror']);
