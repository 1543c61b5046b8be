// One request, through its redirects, as fetch and XMLHttpRequest both make it: https://fetch.spec.whatwg.org/#main-fetch
import { agent, origin, shared, thisWindow } from '../internal/agent';
import { badPorts, isHttp, mostRedirects, readDataUrl, redirectRequest } from '../internal/fetch/fetching';
import { HeaderList } from '../internal/fetch/headers';
import { isRedirect, type ResponseState } from '../internal/fetch/response';
import { tryUrl } from '../internal/fetch/runtime';
import { refuse } from '../internal/refuse';
import { readServedFile } from '../internal/resources';
import { queueFromOutside, queueTask, type Waiting } from '../internal/tasks';
import type { URL } from '../internal/url';
import type { Content } from './object_urls';

const net = binding('net');

// As in sim/loop/browser/net.
const ways = ['routed', 'unrouted', 'real'] as const;
const rests = ['toCome', 'none', 'lost'] as const;
const cacheUse: Record<string, number | undefined> = { 'no-store': 0, reload: 0, 'no-cache': 1 };
const cacheUsed = 2;

export interface Outgoing {
  url: URL;
  method: string;
  headers: HeaderList;
  bytes?: Uint8Array;
  options: { mode?: string; cache?: string; redirect?: string };
}

export type Head = Omit<ResponseState, 'body'>;

export interface Listener {
  /** Undefined is a network error. */
  onHead(head: Head | undefined): void;
  /** Comes once after each `askForRest` that left something to come. */
  onMore(): void;
}

const fileTypes: Record<string, string | undefined> = {
  css: 'text/css',
  html: 'text/html',
  js: 'text/javascript',
  json: 'application/json',
  mjs: 'text/javascript',
  png: 'image/png',
  svg: 'image/svg+xml',
  txt: 'text/plain',
  wasm: 'application/wasm',
  xml: 'application/xml',
};

const hints = shared('routeHints', () => ({ isGiven: false }));

function hintAtRoutes(method: string, { href }: URL, isOwn: boolean): void {
  if (hints.isGiven) return;
  hints.isGiven = true;
  const outcome = isOwn ? 'no file or route, so its status is 404' : 'no route, so it fails as it would offline';
  binding('page').print(2, `loopsim: "${method} ${href}" has ${outcome}; a scenario's world.network can give it one\n`);
}

const hidden = (type: string): Head => ({
  type,
  status: 0,
  statusText: '',
  url: '',
  redirected: false,
  headers: new HeaderList(),
});

export class Exchange {
  readonly #request: Outgoing;
  readonly #listener?: Listener;
  #redirects = 0;
  #isCrossOrigin = false;
  #sent?: { id: number; slot: number };
  #local?: Content;
  #localTask?: Waiting;

  /** Without a listener, `block` gives the answer. */
  constructor(request: Outgoing, listener?: Listener) {
    this.#request = request;
    this.#listener = listener;
  }

  /** Gives false if it fails on the spot. */
  start(): boolean {
    const { url, options } = this.#request;
    if (url.protocol === 'data:' || url.protocol === 'blob:') return this.#readLocal();
    this.#isCrossOrigin ||= url.origin !== origin;
    if (!isHttp(url) || badPorts.has(url.port) || (this.#isCrossOrigin && options.mode === 'same-origin')) return false;
    this.#send();
    return true;
  }

  block(): Head | undefined {
    if (!this.start()) return undefined;
    for (;;) {
      if (this.#sent) net.waitFor(this.#sent.id);
      const head = this.#takeHead();
      if (head !== 'redirected') return head;
    }
  }

  takeBytes(): Uint8Array {
    const bytes = this.#sent ? net.takeBytes(this.#sent.id) : this.#local?.bytes;
    return (this.#request.method !== 'HEAD' && bytes) || new Uint8Array();
  }

  askForRest(withHead = false): (typeof rests)[number] {
    const rest = this.#sent ? rests[net.askForRest(this.#sent.id, withHead)] : 'none';
    if (rest !== 'toCome') this.close();
    return rest;
  }

  close(): void {
    this.#localTask?.cancel();
    if (!this.#sent) return;
    net.close(this.#sent.id);
    agent.slots.take(this.#sent.slot);
    this.#sent = undefined;
  }

  #readLocal(): boolean {
    const { href, protocol } = this.#request.url;
    const isData = protocol === 'data:';
    this.#local = isData ? readDataUrl(href) : require<typeof import('./object_urls')>('./object_urls').objectAt(href);
    if (!this.#listener) return true;
    const tell = () => this.#tellHead();
    this.#localTask = isData ? queueTask('networking', tell) : queueFromOutside('networking', tell, 'blobRead');
    return true;
  }

  #send(): void {
    const { url, method, headers, bytes, options } = this.#request;
    const isOwn = url.origin === origin;
    const host = isOwn ? '' : url.hostname.replace(/^\[|[\].]$/g, '');
    const port = isOwn ? 0 : Number(url.port || (url.protocol === 'http:' ? 80 : 443));
    const target = url.pathname + url.search;
    const way = ways[net.wayOf(host, port, method, target)];
    if (way === 'real' && url.protocol === 'https:') refuse(`TLS, for ${url.href},`);
    const file = (isOwn && way === 'unrouted' && readServedFile(url.href)?.name) || '';
    if (way === 'unrouted' && !file) hintAtRoutes(method, url, isOwn);
    const type = fileTypes[file.slice(file.lastIndexOf('.') + 1)] ?? 'application/octet-stream';
    const cache = method === 'GET' ? (cacheUse[options.cache ?? ''] ?? cacheUsed) : 0;
    const lines = [...headers.lines(), ...(isOwn ? [] : [['origin', origin]])].map((line) => line.join(':')).join('\n');
    let hasHead = false;
    const run = () => {
      if (thisWindow.isDestroyed) return this.close();
      if (hasHead) return this.#listener?.onMore();
      hasHead = true;
      this.#tellHead();
    };
    const slot = agent.slots.add({ run });
    const id = net.send(slot, host, port, method, target, lines, bytes ?? new Uint8Array(), cache, file, type);
    this.#sent = { id, slot };
  }

  #tellHead(): void {
    const head = this.#takeHead();
    if (head !== 'redirected') this.#listener?.onHead(head);
  }

  #takeHead(): Head | 'redirected' | undefined {
    const head = this.#readHead();
    if (head && isRedirect(head.status) && head.headers.has('location')) return this.#redirect(head);
    const isOpaque = this.#isCrossOrigin && this.#request.options.mode === 'no-cors';
    // A server that says nothing of origins is taken to allow them all.
    const allowed = (this.#isCrossOrigin && head?.headers.get('access-control-allow-origin')) || origin;
    if (head && !isOpaque && (allowed === '*' || allowed === origin)) return head;
    this.close();
    return head && isOpaque ? hidden('opaque') : undefined;
  }

  #readHead(): Head | undefined {
    const local = this.#local && ['200', 'OK', 'content-type', this.#local.type];
    const [status, statusText, ...fields] = this.#sent ? net.takeHead(this.#sent.id) : (local ?? ['0']);
    if (status === '0') return undefined;
    const headers = new HeaderList();
    for (let index = 0; index < fields.length; index += 2) headers.append(fields[index], fields[index + 1]);
    headers.delete('set-cookie');
    const url = this.#request.url.href.replace(/#.*/, '');
    const type = this.#isCrossOrigin ? 'cors' : 'basic';
    return { type, status: Number(status), statusText, url, redirected: this.#redirects > 0, headers };
  }

  #redirect({ status, headers, url }: Head): Head | 'redirected' | undefined {
    this.close();
    const { redirect = 'follow' } = this.#request.options;
    if (redirect === 'manual') return { ...hidden('opaqueredirect'), url };
    const target = tryUrl(headers.get('location') as string, url);
    if (redirect === 'error' || !target || !isHttp(target) || this.#redirects++ === mostRedirects) return undefined;
    if (redirectRequest(this.#request, status, target)) this.#request.bytes = undefined;
    return this.start() ? 'redirected' : undefined;
  }
}
