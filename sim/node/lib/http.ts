import { Agent, defaults } from './internal/http/agent';
import { ClientRequest } from './internal/http/client_request';
import { validateHeaderName, validateHeaderValue } from './internal/http/errors';
import { IncomingMessage } from './internal/http/incoming';
import { OutgoingMessage } from './internal/http/outgoing';
import { release } from './internal/http/release';
import { acceptConnection, Server } from './internal/http/server';
import { ServerResponse, statusTexts } from './internal/http/server_response';
import { maxHeadSize } from './internal/http/syntax';
import { validateInteger } from './internal/validate';

const methods = `ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE
  NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK
  UNLOCK UNSUBSCRIBE`;

export default {
  _connectionListener: acceptConnection,
  METHODS: methods.split(/\s+/).filter((method) => method !== 'QUERY' || release.hasQueryMethod),
  STATUS_CODES: statusTexts,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer(options?: unknown, listener?: Callback) {
    return new Server(options, listener);
  },
  validateHeaderName,
  validateHeaderValue,
  get: (...args: unknown[]) => new ClientRequest(...args).end(),
  request: (...args: unknown[]) => new ClientRequest(...args),
  // Parsers are not pooled here, and no program can tell.
  setMaxIdleHTTPParsers: (most: unknown) => validateInteger(most, 'max', 1),
  maxHeaderSize: maxHeadSize,
  get globalAgent() {
    return defaults.globalAgent;
  },
  set globalAgent(agent) {
    defaults.globalAgent = agent;
  },
};
