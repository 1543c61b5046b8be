// https://fetch.spec.whatwg.org/#fetch-method
import { failed, requireArguments } from '../dom/idl';
import { onAbort } from '../internal/abort';
import { isWorker } from '../internal/agent';
import { Body, bytesOf } from '../internal/fetch/body_reading';
import { Feed } from '../internal/fetch/feed';
import { requestFrom, type RequestInit, type RequestState } from '../internal/fetch/request';
import { hasNoBody, type Response, sealedResponse } from '../internal/fetch/response';
import { followSignal, networkError } from '../internal/fetch/runtime';
import { refuse } from '../internal/refuse';
import { queueTask } from '../internal/tasks';
import { Exchange } from './exchange';

const opening = failed('fetch', isWorker ? 'WorkerGlobalScope' : 'Window');

function requestOf(input: unknown, init: RequestInit): RequestState {
  try {
    return requestFrom(input, init);
  } catch (error) {
    if (error instanceof TypeError) error.message = error.message.replace(/^Failed to construct '\w+': /, opening);
    throw error;
  }
}

function start(request: RequestState, resolve: (response: Response) => void, reject: (error: unknown) => void): void {
  const { body, signal, options } = request;
  if (signal?.aborted) throw signal.reason;
  if (options.integrity) refuse('the integrity option of fetch');
  const bytes = body ? bytesOf(body.source ?? refuse('fetch with a stream as its body')) : undefined;
  const feed = new Feed();
  const receive = () => {
    if (feed.failure) return;
    const bytes = exchange.takeBytes();
    const rest = exchange.askForRest();
    if (rest === 'lost') feed.spoil(networkError());
    else feed.add(bytes, rest === 'none');
  };
  const exchange: Exchange = new Exchange(
    { ...request, bytes },
    {
      onHead(head) {
        if (!head) return reject(networkError());
        const isEmpty = head.status === 0 || hasNoBody(head.status) || head.headers.get('content-length') === '0';
        if (isEmpty) feed.add(new Uint8Array(), true);
        if (isEmpty) exchange.close();
        else queueTask('networking', receive);
        resolve(sealedResponse({ ...head, body: head.status === 0 ? null : new Body(feed) }));
      },
      onMore: receive,
    },
  );
  feed.onCancel = () => exchange.close();
  if (!exchange.start()) throw networkError();
  if (!signal) return;
  onAbort(followSignal(signal), () => {
    exchange.close();
    reject(signal.reason);
    feed.spoil(signal.reason);
  });
}

export function fetch(input: unknown, init: RequestInit | null = null): Promise<Response> {
  return new Promise((resolve, reject) => {
    requireArguments(arguments.length, 1, opening);
    start(requestOf(input, init ?? {}), resolve, reject);
  });
}
