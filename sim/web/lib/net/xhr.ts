// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
import { defineHandlers } from '../dom/event_handlers';
import { fire } from '../dom/event_target';
import { exposeInterface, failed, requireArguments } from '../dom/idl';
import { isWorker } from '../internal/agent';
import { internal } from '../internal/checks';
import { Blob } from '../internal/fetch/blob';
import { extractBody } from '../internal/fetch/body';
import { bytesOf } from '../internal/fetch/body_reading';
import { concatenate, utf8Text } from '../internal/fetch/bytes';
import { HeaderList } from '../internal/fetch/headers';
import { isForbiddenMethod, normalMethod } from '../internal/fetch/request';
import { isForbiddenInRequests, tryUrl } from '../internal/fetch/runtime';
import { isToken } from '../internal/http/syntax';
import { refuse } from '../internal/refuse';
import { queueFromOutside, queueTask, type Waiting } from '../internal/tasks';
import { domException } from '../internal/web_idl';
import { Exchange, type Head, type Outgoing } from './exchange';
import { fireProgress, XMLHttpRequestEventTarget, XMLHttpRequestUpload } from './xhr_events';

const states = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const responseTypes = ['', 'arraybuffer', 'blob', 'document', 'json', 'text'];

const calling = (method: string) => failed(method, 'XMLHttpRequest');
const setting = (name: string) => `Failed to set the '${name}' property on 'XMLHttpRequest': `;

function fail(opening: string, reason: string, name = 'InvalidStateError'): never {
  throw domException(opening + reason, name);
}

/** One call of `send`. A listener may end it, or begin another, so each step checks that it is still the current one. */
interface Attempt {
  exchange?: Exchange;
  tasks: Waiting[];
  /** The size of a body whose upload has not been reported yet. */
  uploading?: number;
}

export class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #state = states.UNSENT;
  #request?: Outgoing;
  #blocks = false;
  #attempt?: Attempt;
  #head?: Head;
  #chunks: Uint8Array[] = [];
  #loaded = 0;
  #object?: { value: unknown };
  #timeout = 0;
  #sentAt = 0;
  #timer?: Waiting;
  #responseType = '';
  #mimeType?: string;
  #withCredentials = false;
  readonly #upload = new XMLHttpRequestUpload(internal);

  constructor() {
    super(internal);
  }

  open(method: unknown, url: unknown, ...rest: unknown[]): void {
    const opening = calling('open');
    requireArguments(arguments.length, 2, opening);
    const name = `${method}`;
    if (!isToken(name)) fail(opening, `'${name}' is not a valid HTTP method.`, 'SyntaxError');
    if (isForbiddenMethod(name)) fail(opening, `'${name}' HTTP method is unsupported.`, 'SecurityError');
    const parsed = tryUrl(`${url}`) ?? fail(opening, 'Invalid URL', 'SyntaxError');
    const blocks = rest.length > 0 && !rest[0];
    if (blocks && !isWorker && this.#responseType) {
      fail(opening, 'Synchronous requests from a document must not set a response type.', 'InvalidAccessError');
    }
    if (blocks && !isWorker && this.#timeout > 0) {
      fail(opening, 'Synchronous requests must not set a timeout.', 'InvalidAccessError');
    }
    this.#forget();
    this.#request = { method: normalMethod(name), url: parsed, headers: new HeaderList(), options: {} };
    this.#blocks = blocks;
    if (this.#state !== states.OPENED) this.#enter(states.OPENED);
  }

  setRequestHeader(name: unknown, value: unknown): void {
    const opening = calling('setRequestHeader');
    requireArguments(arguments.length, 2, opening);
    const { headers } = this.#unsent(opening);
    const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
    if (!isToken(`${name}`)) fail(opening, `'${name}' is not a valid HTTP header field name.`, 'SyntaxError');
    if (/[\0\n\r]/.test(text)) fail(opening, `'${text}' is not a valid HTTP header field value.`, 'SyntaxError');
    if (!isForbiddenInRequests(`${name}`)) headers.append(`${name}`, text);
  }

  send(body: unknown = null): void {
    const request = { ...this.#unsent(calling('send')) };
    if (body !== null && request.method !== 'GET' && request.method !== 'HEAD') {
      request.bytes = bytesOf(extractBody(body, request.headers).source ?? refuse('sending a stream'));
    }
    if (this.#blocks) return this.#sendBlocking(request);
    const attempt: Attempt = (this.#attempt = { tasks: [], uploading: request.bytes?.length || undefined });
    fireProgress(this, 'loadstart');
    if (attempt === this.#attempt && attempt.uploading) fireProgress(this.#upload, 'loadstart', 0, attempt.uploading);
    if (attempt !== this.#attempt) return;
    attempt.exchange = new Exchange(request, {
      onHead: (head) => this.#receiveHead(attempt, head),
      onMore: () => this.#receiveBody(attempt, false),
    });
    if (!attempt.exchange.start()) attempt.tasks.push(queueTask('networking', () => this.#fail('error')));
    this.#sentAt = binding('page').now();
    this.#startTimer(this.#timeout);
  }

  abort(): void {
    if (this.#attempt) this.#fail('abort');
    if (this.#state !== states.DONE) return;
    this.#forget();
    this.#state = states.UNSENT;
  }

  getResponseHeader(name: unknown): string | null {
    return this.#head?.headers.get(`${name}`) ?? null;
  }

  getAllResponseHeaders(): string {
    return (this.#head?.headers.sorted() ?? []).map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  overrideMimeType(type: unknown): void {
    if (this.#state >= states.LOADING) {
      fail(calling('overrideMimeType'), 'MimeType cannot be overridden when the state is LOADING or DONE.');
    }
    this.#mimeType = `${type}`;
  }

  get readyState(): number {
    return this.#state;
  }

  get status(): number {
    return this.#head?.status ?? 0;
  }

  get statusText(): string {
    return this.#head?.statusText ?? '';
  }

  get responseURL(): string {
    return this.#head?.url ?? '';
  }

  get upload(): XMLHttpRequestUpload {
    return this.#upload;
  }

  get timeout(): number {
    return this.#timeout;
  }

  set timeout(ms: number) {
    if (this.#blocks && !isWorker) {
      const reason = 'Timeouts cannot be set for synchronous requests made from a document.';
      fail(setting('timeout'), reason, 'InvalidAccessError');
    }
    this.#timeout = ms >>> 0;
    if (this.#attempt?.exchange) this.#startTimer(this.#sentAt + this.#timeout - binding('page').now());
  }

  get withCredentials(): boolean {
    return this.#withCredentials;
  }

  set withCredentials(value: boolean) {
    if (this.#state > states.OPENED || this.#attempt) {
      fail(setting('withCredentials'), "The value may only be set if the object's state is UNSENT or OPENED.");
    }
    this.#withCredentials = Boolean(value);
  }

  get responseType(): string {
    return this.#responseType;
  }

  set responseType(type: string) {
    const opening = setting('responseType');
    if (!responseTypes.includes(`${type}`)) return;
    if (this.#state >= states.LOADING) {
      fail(opening, "The response type cannot be set if the object's state is LOADING or DONE.");
    }
    if (this.#blocks && !isWorker) {
      const reason = 'The response type cannot be changed for synchronous requests made from a document.';
      fail(opening, reason, 'InvalidAccessError');
    }
    this.#responseType = `${type}`;
  }

  get responseText(): string {
    if (this.#isText) return this.#text;
    const reason = `The value is only accessible if the object's 'responseType' is '' or 'text' (was '${this.#responseType}').`;
    return fail("Failed to read the 'responseText' property from 'XMLHttpRequest': ", reason);
  }

  get responseXML(): null {
    const isMarkup = this.#responseType === 'document' || this.#contentType.includes('xml');
    return this.#state === states.DONE && this.#head && isMarkup ? refuse('XMLHttpRequest.responseXML') : null;
  }

  get response(): unknown {
    if (this.#isText) return this.#text;
    return this.#state === states.DONE && this.#head ? (this.#object ??= { value: this.#convert() }).value : null;
  }

  get #isText(): boolean {
    return this.#responseType === '' || this.#responseType === 'text';
  }

  get #text(): string {
    return utf8Text(concatenate(this.#chunks));
  }

  get #contentType(): string {
    return this.#mimeType ?? this.#head?.headers.get('content-type') ?? '';
  }

  #convert(): unknown {
    if (this.#responseType === 'arraybuffer') return concatenate(this.#chunks).buffer;
    if (this.#responseType === 'blob') return new Blob(this.#chunks, { type: this.#contentType.split(';')[0] });
    if (this.#responseType === 'document') refuse("XMLHttpRequest's responseType 'document'");
    try {
      return JSON.parse(this.#text);
    } catch {
      return null;
    }
  }

  #unsent(opening: string): Outgoing {
    if (this.#state !== states.OPENED || this.#attempt) fail(opening, "The object's state must be OPENED.");
    return this.#request as Outgoing;
  }

  #enter(state: number): void {
    this.#state = state;
    fire(this, 'readystatechange');
  }

  #startTimer(ms: number): void {
    this.#timer?.cancel();
    if (this.#timeout > 0) this.#timer = queueTask('networking', () => this.#fail('timeout'), Math.max(ms, 0));
  }

  #endAttempt(): void {
    this.#attempt?.exchange?.close();
    for (const task of [this.#timer, ...(this.#attempt?.tasks ?? [])]) task?.cancel();
    this.#attempt = undefined;
  }

  #forget(): void {
    this.#endAttempt();
    this.#head = this.#object = undefined;
    this.#chunks = [];
    this.#loaded = 0;
  }

  #keep(bytes: Uint8Array): void {
    this.#chunks.push(bytes);
    this.#loaded += bytes.length;
  }

  #sendBlocking(request: Outgoing): void {
    if (this.#timeout > 0) refuse('a timeout on a synchronous XMLHttpRequest');
    const exchange = new Exchange(request);
    const head = exchange.block();
    const bytes = exchange.takeBytes();
    if (!head || exchange.askForRest() === 'lost') {
      this.#state = states.DONE;
      fail(calling('send'), `Failed to load '${request.url.href}'.`, 'NetworkError');
    }
    this.#head = head;
    this.#keep(bytes);
    this.#finish();
  }

  #receiveHead(attempt: Attempt, head: Head | undefined): void {
    if (!head) return this.#fail('error');
    const size = attempt.uploading;
    attempt.uploading = undefined;
    if (size) for (const type of ['progress', 'load', 'loadend']) fireProgress(this.#upload, type, size, size);
    if (attempt !== this.#attempt) return;
    this.#head = head;
    this.#enter(states.HEADERS_RECEIVED);
    if (attempt === this.#attempt) this.#receiveBody(attempt, true);
  }

  #receiveBody(attempt: Attempt, withHead: boolean): void {
    const exchange = attempt.exchange as Exchange;
    const bytes = exchange.takeBytes();
    if (bytes.length > 0) {
      this.#keep(bytes);
      this.#enter(states.LOADING);
      if (attempt === this.#attempt) this.#report('progress');
    }
    if (attempt !== this.#attempt) return;
    const rest = exchange.askForRest(withHead);
    if (rest === 'toCome') return;
    if (rest === 'lost') this.#fail('error');
    else if (this.#responseType !== 'blob') this.#finish();
    else attempt.tasks.push(queueFromOutside('networking', () => this.#finish(), 'blobRead'));
  }

  #report(type: string): void {
    fireProgress(this, type, this.#loaded, Number(this.#head?.headers.get('content-length') ?? 0));
  }

  #finish(): void {
    this.#endAttempt();
    this.#enter(states.DONE);
    if (this.#state !== states.DONE || !this.#head) return;
    this.#report('load');
    this.#report('loadend');
  }

  #fail(type: 'abort' | 'error' | 'timeout'): void {
    const targets = this.#attempt?.uploading ? [this.#upload, this] : [this];
    this.#forget();
    this.#enter(states.DONE);
    for (const target of targets) {
      fireProgress(target, type);
      fireProgress(target, 'loadend');
    }
  }
}
exposeInterface(XMLHttpRequest, states);
defineHandlers(XMLHttpRequest.prototype, ['readystatechange']);
