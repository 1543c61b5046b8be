// The cluster module in a forked process.

import EventEmitter from '../../events';
import process from '../../process';
import type { Server } from '../net/server';
import type { Options } from '../stream/types';
import { defineValue } from '../surface';
import { nextTick } from '../ticks';
import { clearInterval, setInterval } from '../timers';
import { Endpoint } from '../workers/endpoint';
import { Channel, letterInHand, type Order, type Peer } from './channel';
import type { Greeting } from './child_process';
import { signalName, signalNumbers } from './signals';
import { Worker, type WorkerProcess } from './worker';

const threads = binding('threads');
const servers = () => require<typeof import('../net/server')>('../net/server');

const listening = new Map<string, Server>();
/** How many servers have asked for each address. Where the port is 0, the nth of each worker share one. */
const asked = new Map<string, number>();
let channel: Channel;

class Self extends Worker {
  disconnect(): this {
    if (this.state !== 'disconnecting' && this.state !== 'destroying') {
      this.state = 'disconnecting';
      closeServers(() => channel.tell({ act: 'leaving' }, () => this.process.disconnect()));
    }
    return this;
  }

  destroy(): void {
    if (this.state === 'destroying') return;
    this.exitedAfterDisconnect = true;
    if (!this.isConnected()) process.exit(0);
    this.state = 'destroying';
    channel.tell({ act: 'leaving' }, () => this.process.disconnect());
    process.once('disconnect', () => process.exit(0));
  }
}
Object.defineProperty(Self, 'name', { value: 'Worker' });

export const cluster = Object.assign(new EventEmitter(), {
  isWorker: true,
  isMaster: false,
  isPrimary: false,
  worker: null as unknown as Self,
  Worker: Self,
});

function closeServers(then: () => void): void {
  cluster.worker.exitedAfterDisconnect = true;
  let left = listening.size + 1;
  const done = () => --left === 0 && then();
  for (const server of [...listening.values()]) server.close(done);
  done();
}

/** It stands where a listening socket would, and holds the loop by a timer, as Node's does. */
function standInHandle(key: string, address: unknown, onClose: () => void) {
  let timer: unknown;
  const handle = {
    address: () => address,
    ref: () => void (timer ??= setInterval(() => {}, 2 ** 31 - 1)),
    unref: () => void (timer = clearInterval(timer)),
    close() {
      handle.unref();
      listening.delete(key);
      onClose();
      channel.tell({ act: 'close', key });
    },
  };
  return handle;
}

function listen(server: Server, address: string | undefined, port: number, backlog: number, options: Options): void {
  const attempt = server._listeningId;
  const name = `${address}:${port}`;
  const index = asked.get(name) ?? 0;
  asked.set(name, index + 1);
  channel.tell({ act: 'listen', address, port, index, backlog, ipv6Only: options.ipv6Only === true }, (answer) => {
    if (answer.errno)
      return void server.emit(
        'error',
        require<typeof import('../net/errors')>('../net/errors').addressError(
          answer.errno,
          'bind',
          address ?? 'null',
          port,
        ),
      );
    const handle = standInHandle(answer.key, answer.address, () => asked.get(name) === 1 && asked.delete(name));
    if (attempt !== server._listeningId) return handle.close();
    listening.set(answer.key, server);
    Object.assign(server, { _handle: handle });
    if (!server._unref) handle.ref();
    nextTick(() => server._handle && server.emit('listening'));
  });
  server.once('listening', () => {
    cluster.worker.state = 'listening';
    const addressType = port < 0 ? -1 : address?.includes(':') ? 6 : 4;
    const info = {
      addressType,
      address: address ?? null,
      port: (server.address() as { port?: number } | null)?.port || port,
      fd: undefined,
    };
    channel.tell({ act: 'listening', info });
  });
}

function takeConnection({ key, connection, seq }: Order): void {
  const server = listening.get(key);
  const isAccepted =
    server !== undefined && (!servers().isFull(server) || Boolean(Reflect.get(server, 'dropMaxConnection')));
  channel.tell({ ack: seq, isAccepted });
  if (!isAccepted) return;
  const { Handle } = require<typeof import('../net/handle')>('../net/handle');
  servers().admit(server, Handle.receive(connection, server._pipeName ? 'pipe' : 'socket'));
}

function obey(order: Order): void {
  if (order.act === 'connection') takeConnection(order);
  if (order.act === 'disconnect') closeServers(() => cluster.worker.process.disconnect());
}

function passSignals(port: number): void {
  const onMessage = () => {
    const number = letterInHand<number>();
    process.emit(signalName(number) as string, signalName(number), number);
  };
  const endpoint = new Endpoint(port, { onMessage, onEnd() {} }, '', 'putLast');
  const follow = (name: string, catches: boolean) => {
    const number = signalNumbers[name];
    if (!number || name === 'SIGKILL' || process.listenerCount(name) > 0) return;
    binding('workers').catchSignal(number, catches);
    endpoint.listen('messages');
  };
  process.on('newListener', (name: string) => follow(name, true));
  process.on('removeListener', (name: string) => follow(name, false));
}

export function joinPrimary(): void {
  const door = threads.door();
  threads.adopt(door);
  threads.take(door);
  const { id, clones, signals, ppid } = letterInHand<Greeting>();
  process.ppid = ppid;
  for (const name of ['connected', 'send', 'disconnect']) defineValue(process, name, undefined);
  channel = new Channel(door, process as unknown as Peer, clones, obey);
  passSignals(signals);
  require<typeof import('../net/sharing')>('../net/sharing').sharing.bind = listen;
  const worker = (cluster.worker = new Self('online', id, process as unknown as WorkerProcess));
  process.once('disconnect', () => {
    worker.emit('disconnect');
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  channel.tell({ act: 'online' });
}
