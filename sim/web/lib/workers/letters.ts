// Messages between loops. A port here is the number of one end of a channel: see sim/threads/inbox.h.
import { agent, thisWindow } from '../internal/agent';
import type { MessagePort, Ticket } from '../internal/ports';
import {
  checkTransfers,
  clone,
  type Cloned,
  cloneFailure,
  describing,
  isPort,
  revivePlain,
} from '../internal/structured_clone';
import { cloneData } from '../internal/web_idl';

const threads = binding('threads');
const ports = () => require<typeof import('../internal/ports')>('../internal/ports');

/** A program's message, or one of the library's own, which has a `kind`. */
export type Letter = Cloned & { kind?: string };

function pack(letter: Letter, buffers: unknown[], opening: string): void {
  const fail = cloneFailure(opening);
  const tickets = letter.ports.map((port) => ports().depart(port as MessagePort));
  const describePort = (port: object) => letter.ports.includes(port) && { ticket: tickets[letter.ports.indexOf(port)] };
  describing(describePort, fail, () => threads.pack(letter, buffers, cloneData, fail));
}

/** For a letter that is already a copy, or the library's own. */
export function send(port: number, letter: Letter): void {
  pack(letter, [], '');
  threads.post(port, letter.kind ? `worker's "${letter.kind}"` : 'message');
}

/** `postMessage`. It clones and transfers even if the port is 0, which leads nowhere. */
export function post(port: number, data: unknown, transfers: unknown[], opening: string): void {
  // A port may leave only once the whole message is known to be fit to send.
  if (transfers.some(isPort)) return send(port, clone(data, transfers, opening));
  checkTransfers(transfers, cloneFailure(opening));
  pack({ data, ports: [] }, transfers, opening);
  threads.post(port, 'message');
}

export function unpack(): Letter {
  const arrivals: [MessagePort, Ticket][] = [];
  const revive = (data: { ticket?: Ticket }) => {
    if (!data.ticket) return revivePlain(data);
    const port = ports().blankPort();
    arrivals.push([port, data.ticket]);
    return port;
  };
  const letter = threads.unpack(revive) as Letter;
  for (const [port, ticket] of arrivals) ports().arrive(port, ticket);
  return letter;
}

/** `queue` is the loop's number for the MessagePort that the letters are for, if any. */
export function listen(port: number, receive: (letter: Letter) => void, queue = -1): void {
  const run = () => void (thisWindow.isDestroyed || receive(unpack()));
  binding('workers').listen(port, agent.slots.add({ run }), queue);
}

/** Opens a channel, and gives this loop's end and the one that is to travel. */
export function openChannel(): [own: number, other: number] {
  const [own, other] = threads.openChannel();
  threads.release(other);
  return [own, other];
}
