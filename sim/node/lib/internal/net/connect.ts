// From a socket's `connect` call to its `connect` event.

import dns from '../../dns';
import { codedError, invalidArgType } from '../errors';
import type { Options } from '../stream/types';
import { nextTick } from '../ticks';
import { clearTimeout, setTimeout } from '../timers';
import { validateBoolean, validateFunction, validateInteger, validateNumber, validateString } from '../validate';
import { toPort } from './arguments';
import { addressError, errnos, invalidIp } from './errors';
import { Handle } from './handle';
import { anyAddress, isIP } from './ip';
import { release } from './release';
import { inner } from './state';
import { attach } from './transfer';
import type { Socket } from './types';

/** A Unix socket has only an address. */
interface Target {
  address: string;
  family?: number;
  port?: number;
  localAddress?: string;
  localPort?: number;
}

export const defaults = { autoSelectFamily: release.selectsFamilyByDefault, attemptTimeout: release.attemptTimeout };

export function toAttemptTimeout(ms: unknown, name: string): number {
  validateInteger(ms, name, 1, 2 ** 31 - 1);
  return Math.max(ms, 10);
}

function announce(socket: Socket, event: string, { address, port, family }: Target, ...more: unknown[]): void {
  if (release.announcesAttempts) socket.emit(event, address, port, family, ...more);
}

function connectError(errno: number, { address, port, localAddress, localPort }: Target): Error {
  if (!localAddress || !localPort) return addressError(errno, 'connect', address, port);
  const error = addressError(errno, 'connect', address, port, `${localAddress}:${localPort}`);
  return Object.assign(error, { localAddress, localPort });
}

/** Gives the error if it fails at once. */
function attempt(socket: Socket, target: Target, done: (errno: number) => void): Error | undefined {
  const handle = socket._handle as Handle;
  if (target.family && (target.localAddress || target.localPort)) {
    target.localAddress ||= anyAddress(target.family);
    const errno = handle.bind(target.localAddress, target.localPort ?? 0);
    if (errno) return addressError(errno, 'bind', target.localAddress, target.localPort);
  }
  announce(socket, 'connectionAttempt', target);
  if (socket.destroyed) return undefined;
  const errno = handle.connect(target.address, target.port ?? -1, done);
  if (!errno) return undefined;
  const local = socket.address();
  return addressError(errno, 'connect', target.address, target.port, `${local.address}:${local.port}`);
}

function succeed(socket: Socket): void {
  if (socket.destroyed) return;
  socket.connecting = false;
  socket._sockname = null;
  if (release.managesOwnLife) socket.readable = true;
  socket._unrefTimer();
  socket._handle?.setNoDelay(socket[inner].noDelay);
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused()) socket.read(0);
}

export function connectTo(socket: Socket, target: Target): void {
  const failure = attempt(socket, target, (errno) => {
    if (!errno || socket.destroyed) return succeed(socket);
    socket.connecting = false;
    const error = connectError(errno, target);
    announce(socket, 'connectionAttemptFailed', target, error);
    socket.destroy(error);
  });
  if (failure) socket.destroy(failure);
}

/** Each address but the last gets only so long. */
function connectToAny(socket: Socket, targets: Target[], patience: number): void {
  const errors: (Error & { code?: string })[] = [];
  const tried: string[] = (socket.autoSelectFamilyAttemptedAddresses = []);

  function tryNext(): void {
    const turn = errors.length;
    if (!socket.connecting) return;
    if (turn === targets.length) {
      const Aggregate = Reflect.get(globalThis, 'AggregateError') as new (errors: Error[]) => Error;
      return void socket.destroy(Object.assign(new Aggregate(errors), { code: errors[0].code }));
    }
    if (turn > 0) {
      socket._handle?.close();
      attach(socket, new Handle('socket'));
    }
    const target = targets[turn];
    const fail = (error: Error) => {
      errors.push(error);
      announce(socket, 'connectionAttemptFailed', target, error);
      tryNext();
    };
    const loseInterest = () => {
      announce(socket, 'connectionAttemptTimeout', target);
      errors.push(connectError(errnos.ETIMEDOUT, target));
      tryNext();
    };
    const failure = attempt(socket, target, (errno) => {
      if (errors.length > turn) return;
      clearTimeout(timer);
      if (errno) fail(connectError(errno, target));
      else succeed(socket);
    });
    tried.push(`${target.address}:${target.port}`);
    const timer = failure || turn === targets.length - 1 ? undefined : setTimeout(loseInterest, patience);
    if (failure) fail(failure);
  }
  tryNext();
}

function faultOf({ address, family }: Target, { host, port }: Options): Error | undefined {
  if (typeof address !== 'string' || !isIP(address)) return invalidIp(address);
  if (family === 4 || family === 6) return undefined;
  const message = `Invalid address family: ${family} ${host}:${port}`;
  return Object.assign(codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message), { host, port });
}

/** The families take turns, starting with that of the first address. */
function alternateFamilies(targets: Target[]): Target[] {
  const distinct = [...new Map(targets.map((target) => [target.address, target])).values()];
  const first = distinct.filter(({ family }) => family === distinct[0].family);
  const second = distinct.filter(({ family }) => family !== distinct[0].family);
  const turns: Target[] = [];
  while (turns.length < distinct.length) turns.push(...first.splice(0, 1), ...second.splice(0, 1));
  return turns;
}

function failLookup(socket: Socket, error: Error, { host, port }: Options): void {
  if (release.lookupErrorsNamePort) Object.assign(error, { host, port, message: `${error.message} ${host}:${port}` });
  nextTick(() => socket.destroy(error));
}

function lookUp(socket: Socket, host: string, options: Options, ends: Partial<Target>, patience?: number): void {
  if (options.lookup != null) validateFunction(options.lookup, 'options.lookup');
  const family = options.family === 'IPv4' ? 4 : options.family === 'IPv6' ? 6 : options.family;
  const takesEither = family !== 4 && family !== 6;
  const query = { family, hints: options.hints || (takesEither ? dns.ADDRCONFIG : 0) };
  const lookup: Callback = options.lookup || dns.lookup;
  socket._host = host;

  function proceed(error: Error | null, found: Target[]): void {
    if (!socket.connecting) return;
    if (error) return failLookup(socket, error, options);
    const sound = found.filter((target) => !faultOf(target, options));
    if (sound.length === 0) return failLookup(socket, faultOf(found[0], options) as Error, options);
    const targets = alternateFamilies(sound).map(({ address, family }) => ({ ...ends, address, family }));
    socket._unrefTimer();
    if (targets.length === 1) connectTo(socket, targets[0]);
    else connectToAny(socket, targets, patience as number);
  }

  if (patience === undefined || !takesEither || ends.localAddress) {
    return void lookup(host, query, (error: Error | null, address: string, family: number) => {
      socket.emit('lookup', error, address, family, host);
      proceed(error, [{ address, family }]);
    });
  }
  lookup(host, { ...query, all: true }, (error: Error | null, found: Target[]) => {
    const told: Partial<Target>[] = error ? [{}] : found;
    for (let i = 0; i < told.length && socket.connecting; i++)
      socket.emit('lookup', error, told[i].address, told[i].family, host);
    proceed(error, found);
  });
}

export function connectToHost(socket: Socket, options: Options): void {
  const { localAddress, localPort, port = 0 } = options;
  const host: string = options.host || 'localhost';
  if (release.validatesHost) validateString(host, 'options.host');
  if (localAddress && !isIP(localAddress)) throw invalidIp(localAddress);
  if (localPort) validateNumber(localPort, 'options.localPort');
  if (typeof port !== 'number' && typeof port !== 'string') {
    throw invalidArgType('options.port', 'one of type number or string', port);
  }
  const ends = { port: toPort(port), localAddress, localPort };
  const selects = release.hasModernOptions && (options.autoSelectFamily ?? defaults.autoSelectFamily);
  validateBoolean(selects, 'options.autoSelectFamily');
  const patience = toAttemptTimeout(
    options.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout,
    'options.autoSelectFamilyAttemptTimeout',
  );
  const family = isIP(host);
  if (family) nextTick(() => socket.connecting && connectTo(socket, { ...ends, address: host, family }));
  else lookUp(socket, host, options, ends, selects ? patience : undefined);
}
