// Requests only, and only to the routes of `world.network`.

import { classic } from './internal/classic';
import { Agent as HttpAgent, globalAgentOptions, type Options } from './internal/http/agent';
import { ClientRequest } from './internal/http/client_request';
import { readArguments } from './internal/http/request_options';
import { connectInPlaceOfTls } from './internal/http/tls';

class Shape extends HttpAgent {
  override createConnection(options: Options) {
    return connectInPlaceOfTls(options);
  }
}

const Agent = classic('Agent', Shape, function (options?: Options) {
  HttpAgent.call(this, options);
  Object.assign(this, { defaultPort: 443, protocol: 'https:' });
});

function request(...args: unknown[]): ClientRequest {
  const [options, listener] = readArguments(args);
  return new ClientRequest({ ...options, _defaultAgent: https.globalAgent }, listener);
}

const https = {
  Agent,
  globalAgent: new Agent(globalAgentOptions),
  get: (...args: unknown[]): ClientRequest => request(...args).end(),
  request,
};

export default https;
