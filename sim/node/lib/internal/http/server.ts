import net from '../../net';
import { classic } from '../classic';
import { typicalMs } from '../clock';
import { outOfRange } from '../errors';
import { major } from '../profile';
import { refuse } from '../refuse';
import { clearInterval, setInterval, setTimeout, type Timeout } from '../timers';
import { validateBoolean, validateFunction, validateInteger, validateObject } from '../validate';
import { IncomingMessage } from './incoming';
import { nameSet } from './outgoing';
import { release } from './release';
import type { ServerConnection } from './server_connection';
import { ServerResponse, statusTexts } from './server_response';
import type { Wire } from './wire';

export const setup = Symbol('setup');

interface Setup {
  IncomingMessage: typeof IncomingMessage;
  ServerResponse: typeof ServerResponse;
  uniqueHeaders?: Set<string>;
  choosesUpgrades: boolean;
  connections: Set<ServerConnection>;
  checksPausedAt?: number;
  checker?: Timeout;
}

type Options = Record<string, unknown>;

/** The options that become properties, with their defaults. */
function settingsFrom(options: Options): object {
  const read = (validate: (value: unknown, name: string) => void) => (name: string, otherwise?: unknown) => {
    if (options[name] !== undefined) validate(options[name], name);
    return { [name]: options[name] ?? otherwise };
  };
  const count = read((value, name) => validateInteger(value, name, 0));
  const flag = read((value, name) => validateBoolean(value, `options.${name}`));
  const settings = {
    ...count('maxHeaderSize'),
    ...flag('insecureHTTPParser'),
    ...count('requestTimeout', 300_000),
    ...count('headersTimeout', Math.min(60_000, (options.requestTimeout as number) ?? Infinity)),
    ...count('keepAliveTimeout', 5000),
    ...(major >= 22 && count('keepAliveTimeoutBuffer', release.keepAliveMargin)),
    ...count('connectionsCheckingInterval', 30_000),
    ...(release.requiresHost && flag('requireHostHeader', true)),
    ...flag('joinDuplicateHeaders'),
    ...(major >= 20 && flag('rejectNonStandardBodyWrites', false)),
  };
  const { headersTimeout, requestTimeout } = settings as Record<string, number>;
  if (requestTimeout > 0 && headersTimeout > requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', headersTimeout);
  }
  return settings;
}

/** The checks pause while there is no connection, so that a run can tell that an idle server has nothing left to do. */
function startChecking(this: Server): void {
  const state = this[setup];
  const period = this.connectionsCheckingInterval;
  const check = () => {
    if (state.connections.size === 0) {
      stopChecking(state);
      state.checksPausedAt = typicalMs();
    }
    for (const connection of [...state.connections]) connection.endIfOverdue();
  };
  const begin = () => (state.checker = setInterval(check, period).unref());
  const { checksPausedAt } = state;
  stopChecking(state);
  if (checksPausedAt === undefined) return void begin();
  const resume = () => {
    begin();
    check();
  };
  state.checker = setTimeout(resume, period - ((typicalMs() - checksPausedAt) % period)).unref();
}

function stopChecking(state: Setup): void {
  clearInterval(state.checker);
  state.checksPausedAt = undefined;
}

export function acceptConnection(this: Server, wire: Wire): void {
  if (this[setup].checksPausedAt !== undefined) startChecking.call(this);
  new (require<typeof import('./server_connection')>('./server_connection').ServerConnection)(this, wire);
}

class Shape extends net.Server {
  declare [setup]: Setup;
  declare timeout: number;
  declare requestTimeout: number;
  declare headersTimeout: number;
  declare keepAliveTimeout: number;
  declare keepAliveTimeoutBuffer?: number;
  declare connectionsCheckingInterval: number;
  declare maxHeaderSize?: number;
  declare maxHeadersCount: number | null;
  declare maxRequestsPerSocket: number;
  declare insecureHTTPParser?: boolean;
  declare requireHostHeader?: boolean;
  declare joinDuplicateHeaders?: boolean;
  declare rejectNonStandardBodyWrites?: boolean;
  declare httpAllowHalfOpen: boolean;
  declare shouldUpgradeCallback: (request: IncomingMessage) => unknown;

  override close(callback?: Callback): this {
    if (release.closeEndsIdleConnections) this.closeIdleConnections();
    stopChecking(this[setup]);
    return super.close(callback);
  }

  closeAllConnections(): void {
    for (const { wire } of [...this[setup].connections]) wire.destroy();
  }

  closeIdleConnections(): void {
    for (const { wire, isIdle } of [...this[setup].connections]) if (isIdle) wire.destroy();
  }

  setTimeout(ms: number, listener?: Callback): this {
    this.timeout = ms;
    if (listener) this.on('timeout', listener);
    return this;
  }
}

const onRejection = Symbol.for('nodejs.rejection');
Object.assign(Shape.prototype, {
  [onRejection](this: Shape, error: unknown, event: string, ...args: unknown[]) {
    if (event !== 'request') return Reflect.get(net.Server.prototype, onRejection).call(this, error, event, ...args);
    const response = args[1] as ServerResponse;
    if (response.headersSent) return void response.destroy();
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.statusCode = 500;
    response.end(statusTexts[500]);
  },
});
if (!release.checksConnections) {
  for (const name of ['closeAllConnections', 'closeIdleConnections']) Reflect.deleteProperty(Shape.prototype, name);
}

export type Server = Shape;
export const Server = classic('Server', Shape, function (first?: unknown, listener?: Callback) {
  const options = typeof first === 'function' ? {} : (first ?? {});
  validateObject(options, 'options');
  if (major >= 24 && options.optimizeEmptyRequests) refuse('the optimizeEmptyRequests option of http.Server');
  if (major >= 26 && options.httpValidation) refuse('the httpValidation option of http.Server');
  const chooseUpgrade = major >= 22 ? options.shouldUpgradeCallback : undefined;
  if (chooseUpgrade !== undefined) validateFunction(chooseUpgrade, 'options.shouldUpgradeCallback');

  Object.assign(this, settingsFrom(options));
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark } = options;
  net.Server.call(this, { allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });
  this.shouldUpgradeCallback = chooseUpgrade ?? (() => this.listenerCount('upgrade') > 0);
  Object.assign(this, {
    httpAllowHalfOpen: false,
    timeout: release.socketTimeout,
    maxHeadersCount: null,
    maxRequestsPerSocket: 0,
  });
  this[setup] = {
    IncomingMessage: (options.IncomingMessage as typeof IncomingMessage) || IncomingMessage,
    ServerResponse: (options.ServerResponse as typeof ServerResponse) || ServerResponse,
    uniqueHeaders: nameSet(options.uniqueHeaders),
    choosesUpgrades: chooseUpgrade !== undefined,
    connections: new Set(),
  };

  const onRequest = typeof first === 'function' ? (first as Callback) : listener;
  if (onRequest) this.on('request', onRequest);
  this.on('connection', acceptConnection);
  if (release.checksOnlyWhileListening) this.on('listening', startChecking);
  else if (release.checksConnections) startChecking.call(this);
});
