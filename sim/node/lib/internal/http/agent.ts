// Lends connections to requests: reuses an idle one, makes one, or has the request wait.

import EventEmitter from '../../events';
import net from '../../net';
import { type AsyncContext, currentContext, inContext } from '../async_context';
import { classic } from '../classic';
import { invalidArgValue } from '../errors';
import { refuse } from '../refuse';
import type { ClientRequest } from './client_request';
import { release } from './release';
import { listen, unlisten, type Wire } from './wire';
import { claimContext } from './wire_context';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the program gave, passed on to net
export type Options = Record<string, any>;

/** Lists by the name of their destination. An empty list is removed. */
type Lists<Item> = Record<string, Item[] | undefined>;

type Connected = (error: unknown, wire?: Wire) => void;

function remove<Item>(lists: Lists<Item>, name: string, item: Item): void {
  const list = lists[name] ?? [];
  const index = list.indexOf(item);
  if (index >= 0) list.splice(index, 1);
  if (index >= 0 && list.length === 0) Reflect.deleteProperty(lists, name);
}

/** `connect` may return the connection, or pass it to its callback, or both. */
export function connectOnce(connect: (done: Connected) => Wire | undefined, done: Connected): void {
  let isDone = false;
  const finish: Connected = (error, wire) => {
    if (isDone) return;
    isDone = true;
    done(error, wire);
  };
  const wire = connect(finish);
  if (wire) finish(null, wire);
}

const optionsOfWaiting = new WeakMap<ClientRequest, Options>();

function dropIdle(this: Wire): void {
  this.destroy();
  this.emit('agentRemove');
}

const contextOfWaiting = new WeakMap<ClientRequest, AsyncContext>();

function lend(agent: Shape, wire: Wire, request: ClientRequest): void {
  claimContext(wire);
  request.onSocket(wire);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout || 0)) wire.setTimeout!(timeout);
}

function adopt(agent: Shape, wire: Wire, options: Options): void {
  const name = agent.getName(options);
  (agent.sockets[name] ??= []).push(wire);
  agent.totalSocketCount++;
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(wire, options);
  };
  const listeners = {
    free: () => agent.emit('free', wire, options),
    close: forget,
    timeout: () => agent.freeSockets[name]?.includes(wire) && wire.destroy(),
    agentRemove() {
      forget();
      unlisten(wire, listeners);
    },
  };
  listen(wire, listeners);
}

function takeBack(this: Shape, wire: Wire, options: Options): void {
  if (!wire.writable) return void wire.destroy();
  const name = this.getName(options);
  const next = this.requests[name]?.[0];
  if (next) {
    remove(this.requests, name, next);
    return inContext(contextOfWaiting.get(next), () => lend(this, wire, next));
  }

  const idle = this.freeSockets[name] ?? [];
  const hasRoom =
    this.totalSocketCount <= this.maxTotalSockets &&
    idle.length + (this.sockets[name]?.length ?? 0) <= this.maxSockets &&
    idle.length < this.maxFreeSockets;
  const isWanted = this.keepAlive && wire._httpMessage?.shouldKeepAlive;
  if (!isWanted || !hasRoom || !this.keepSocketAlive(wire)) return void wire.destroy();
  this.freeSockets[name] = idle;
  wire._httpMessage = null;
  this.removeSocket(wire, options);
  wire.once('error', dropIdle);
  idle.push(wire);
}

function takeIdle(agent: Shape, name: string): Wire | undefined {
  const idle = agent.freeSockets[name];
  if (!idle) return undefined;
  let wire: Wire | undefined;
  do wire = agent.scheduling === 'fifo' ? idle.shift() : idle.pop();
  while (wire?.destroyed);
  if (idle.length === 0) Reflect.deleteProperty(agent.freeSockets, name);
  return wire;
}

function withAgentOptions(agent: Shape, options: Options): Options {
  const merged = { ...options, ...agent.options };
  return merged.socketPath ? { ...merged, path: merged.socketPath } : merged;
}

class Shape extends EventEmitter {
  declare options: Options;
  declare defaultPort: number;
  declare protocol: string;
  declare requests: Lists<ClientRequest>;
  declare sockets: Lists<Wire>;
  declare freeSockets: Lists<Wire>;
  declare keepAlive: boolean;
  declare keepAliveMsecs: number;
  declare agentKeepAliveTimeoutBuffer: number;
  declare maxSockets: number;
  declare maxFreeSockets: number;
  declare maxTotalSockets: number;
  declare totalSocketCount: number;
  declare scheduling: string;

  createConnection(options: Options, connected?: Callback): Wire | undefined {
    return net.createConnection(options, connected);
  }

  getName({ host, port, localAddress, family, socketPath }: Options = {}): string {
    const name = [host || 'localhost', port || '', localAddress || ''];
    if (family === 4 || family === 6) name.push(family);
    if (socketPath) name.push(socketPath);
    return name.join(':');
  }

  addRequest(request: ClientRequest, given: Options): void {
    const options = withAgentOptions(this, given);
    const name = this.getName(options);
    const busy = (this.sockets[name] ??= []);
    const idle = takeIdle(this, name);
    if (idle) {
      this.reuseSocket(idle, request);
      lend(this, idle, request);
      busy.push(idle);
    } else if (busy.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, wire) =>
        error ? request.onSocket(wire, error) : lend(this, wire!, request),
      );
    } else {
      optionsOfWaiting.set(request, options);
      contextOfWaiting.set(request, currentContext());
      (this.requests[name] ??= []).push(request);
    }
  }

  createSocket(request: ClientRequest, given: Options, done: Connected): void {
    const options: Options = { ...withAgentOptions(this, given), encoding: null };
    if (release.newSocketTakesRequestTimeout && request.timeout) options.timeout = request.timeout;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    connectOnce(
      (connected) => this.createConnection(options, connected),
      (error, wire) => {
        if (!error) adopt(this, wire!, options);
        done(error, wire);
      },
    );
  }

  /** The room that this leaves goes to a request for the same destination, or else to one that has no connection. */
  removeSocket(wire: Wire, options: Options): void {
    const name = this.getName(options);
    remove(this.sockets, name, wire);
    if (!wire.writable) remove(this.freeSockets, name, wire);

    let next = this.requests[name]?.[0];
    let nextOptions: Options | undefined = options;
    if (!next) {
      const [other] = Object.keys(this.requests);
      if (other === undefined || this.sockets[other]?.length) return;
      next = this.requests[other]![0];
      nextOptions = optionsOfWaiting.get(next);
    }
    if (!nextOptions) return;
    optionsOfWaiting.delete(next);
    this.createSocket(next, nextOptions, (error, made) => (error ? next.onSocket(made, error) : made!.emit('free')));
  }

  keepSocketAlive(wire: Wire): boolean {
    wire.setKeepAlive!(true, this.keepAliveMsecs);
    wire.unref!();
    if (!release.messagesDestroyThemselves) return true;
    const hint = (wire._httpMessage as ClientRequest | null)?.res?.headers['keep-alive'];
    const seconds = release.agentHeedsKeepAliveHint ? /^timeout=(\d+)/.exec(`${hint}`)?.[1] : undefined;
    const allowed = seconds ? Number(seconds) * 1000 - this.agentKeepAliveTimeoutBuffer : Infinity;
    if (allowed <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, allowed);
    if (wire.timeout !== timeout) wire.setTimeout!(timeout);
    return true;
  }

  reuseSocket(wire: Wire, request: ClientRequest): void {
    wire.removeListener('error', dropIdle);
    request.reusedSocket = true;
    wire.ref!();
  }

  destroy(): void {
    for (const wires of [...Object.values(this.freeSockets), ...Object.values(this.sockets)]) {
      for (const wire of wires!) wire.destroy();
    }
  }
}

export type Agent = Shape;
export const Agent = Object.assign(
  classic('Agent', Shape, function (given?: Options): void {
    EventEmitter.call(this);
    const options: Options = Object.assign(Object.create(null), given, { noDelay: given?.noDelay ?? true, path: null });
    if (options.proxyEnv) refuse('the proxyEnv option of http.Agent');
    const scheduling = options.scheduling || (release.messagesDestroyThemselves ? 'lifo' : 'fifo');
    if (scheduling !== 'fifo' && scheduling !== 'lifo') {
      throw invalidArgValue('scheduling', scheduling, "must be one of: 'fifo', 'lifo'");
    }
    Object.assign(this, {
      options,
      defaultPort: options.defaultPort || 80,
      protocol: options.protocol || 'http:',
      requests: Object.create(null),
      sockets: Object.create(null),
      freeSockets: Object.create(null),
      keepAliveMsecs: options.keepAliveMsecs || 1000,
      keepAlive: options.keepAlive || false,
      maxSockets: options.maxSockets || Agent.defaultMaxSockets,
      maxFreeSockets: options.maxFreeSockets || 256,
      scheduling,
      maxTotalSockets: options.maxTotalSockets ?? Infinity,
      totalSocketCount: 0,
      agentKeepAliveTimeoutBuffer: options.agentKeepAliveTimeoutBuffer ?? 1000,
    });
    this.on('free', takeBack);
  }),
  { defaultMaxSockets: Infinity },
);

export const globalAgentOptions = release.globalAgentKeepsAlive
  ? { keepAlive: true, scheduling: 'lifo', timeout: 5000 }
  : {};

/** A program may replace it. */
export const defaults = { globalAgent: new Agent(globalAgentOptions) };
