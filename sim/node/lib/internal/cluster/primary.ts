// The cluster module in the process that forks.

import EventEmitter from '../../events';
import path from '../../path';
import process from '../../process';
import { refuse } from '../refuse';
import { nextTick } from '../ticks';
import type { Channel, Order } from './channel';
import { ChildProcess } from './child_process';
import type { SharedPort } from './shared_port';
import { Worker } from './worker';

interface Settings {
  args: unknown[];
  exec: string;
  execArgv: string[];
  silent: boolean;
  cwd?: string;
  serialization?: string;
  stdio?: unknown;
}

const SCHED_NONE = 1;
const SCHED_RR = 2;

const ports = new Map<string, SharedPort>();
/** Says when no worker is left. */
const emptiness = new EventEmitter();
let forked = 0;

class Forked extends Worker<ChildProcess> {
  disconnect(): this {
    this.exitedAfterDisconnect = true;
    channelOf(this).tell({ act: 'disconnect' });
    leavePorts(this);
    forget(this);
    return this;
  }

  destroy(signal?: unknown): void {
    this.process.kill(signal || 'SIGTERM');
  }
}
Object.defineProperty(Forked, 'name', { value: 'Worker' });

const channelOf = (worker: Forked): Channel => ChildProcess.channelOf(worker.process);

function leavePorts(worker: Forked): void {
  for (const [key, port] of ports) if (port.remove(channelOf(worker))) ports.delete(key);
}

function forget(worker: Forked): void {
  delete cluster.workers[worker.id];
  if (Object.keys(cluster.workers).length === 0) emptiness.emit('empty');
}

function announce(worker: Forked, state: string, event: string, ...args: unknown[]): void {
  worker.state = state;
  worker.emit(event, ...args);
  cluster.emit(event, worker, ...args);
}

function sharePort(worker: Forked, order: Order): void {
  if (worker.exitedAfterDisconnect) return;
  if (cluster.schedulingPolicy !== SCHED_RR) refuse('cluster.SCHED_NONE');
  const { SharedPort } = require<typeof import('./shared_port')>('./shared_port');
  const channel = channelOf(worker);
  const key = `${order.address}:${order.port}:${order.port === 0 ? order.index : ''}`;
  const known = ports.get(key);
  // A worker that asks twice is to find the port in use.
  const port = known && !known.has(channel) ? known : new SharedPort(key, order);
  if (!known) ports.set(key, port);
  port.add(channel, (result) => {
    if (result.errno && !known) ports.delete(key);
    channel.tell({ ...result, key, ack: order.seq });
  });
}

function obey(worker: Forked, order: Order): void {
  switch (order.act) {
    case 'online':
      return announce(worker, 'online', 'online');
    case 'listen':
      return sharePort(worker, order);
    case 'listening':
      return announce(worker, 'listening', 'listening', order.info);
    case 'close':
      if (ports.get(order.key)?.remove(channelOf(worker))) ports.delete(order.key);
      return;
    case 'leaving':
      worker.exitedAfterDisconnect = true;
      return channelOf(worker).tell({ ack: order.seq });
  }
}

function setupPrimary(options?: Partial<Settings>): void {
  const usual = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  const settings = (cluster.settings = { ...usual, ...cluster.settings, ...options });
  nextTick(() => cluster.emit('setup', settings));
}

function fork(extraEnv?: object): Forked {
  setupPrimary();
  const { exec, args, execArgv, silent, stdio, cwd = '.', serialization } = cluster.settings as Settings;
  if (execArgv.length > 0 || silent || stdio) refuse('cluster.fork with execArgv, silent or stdio');
  if (exec === '-') refuse('cluster.fork of a program on standard input');
  if (path.resolve(cwd) !== process.cwd()) refuse('cluster.fork in another directory');
  const program = {
    file: path.resolve(exec),
    directory: process.cwd(),
    args: args.map(String),
    env: { ...process.env, ...extraEnv },
  };
  const child = new ChildProcess(program, ++forked, serialization === 'advanced', (order) => obey(worker, order));
  const worker: Forked = new Forked('none', forked, child);
  worker.on('message', (...message: unknown[]) => cluster.emit('message', worker, ...message));
  child.once('exit', (code: unknown, signal: unknown) => {
    if (!worker.isConnected()) {
      leavePorts(worker);
      forget(worker);
    }
    worker.exitedAfterDisconnect ??= false;
    announce(worker, 'dead', 'exit', code, signal);
  });
  child.once('disconnect', () => {
    leavePorts(worker);
    if (worker.isDead()) forget(worker);
    worker.exitedAfterDisconnect ??= false;
    announce(worker, 'disconnected', 'disconnect');
  });
  nextTick(() => cluster.emit('fork', worker));
  return (cluster.workers[worker.id] = worker);
}

function disconnect(callback?: unknown): void {
  const workers = Object.values(cluster.workers);
  if (workers.length === 0) nextTick(() => emptiness.emit('empty'));
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback === 'function') emptiness.once('empty', callback as Callback);
}

export const cluster = Object.assign(new EventEmitter(), {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker: Forked,
  workers: {} as Record<number, Forked>,
  settings: {} as Partial<Settings>,
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
  setupPrimary,
  setupMaster: setupPrimary,
  fork,
  disconnect,
});
