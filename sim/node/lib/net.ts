import { normalizeArguments } from './internal/net/arguments';
import { defaults, toAttemptTimeout } from './internal/net/connect';
import { isIP, isIPv4, isIPv6 } from './internal/net/ip';
import { Server } from './internal/net/server';
import { Socket } from './internal/net/socket';
import type { Options } from './internal/stream/types';
import { validateBoolean } from './internal/validate';

export { Server, Socket };

function connect(...args: unknown[]): Socket {
  const normalized = normalizeArguments(args);
  const [options] = normalized;
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

export default {
  _normalizeArgs: normalizeArguments,
  connect,
  createConnection: connect,
  createServer: (options?: Options | Callback, listener?: Callback): Server => new Server(options, listener),
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: (): boolean => defaults.autoSelectFamily,
  setDefaultAutoSelectFamily(value: unknown): void {
    validateBoolean(value, 'value');
    defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: (): number => defaults.attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(value: unknown): void {
    defaults.attemptTimeout = toAttemptTimeout(value, 'value');
  },
};
