// Splits a connection's bytes into the parts of HTTP messages. llhttp does the parsing, as it does in Node; its
// WebAssembly build comes from the undici package. No code of the program's runs while llhttp is on the stack.

import llhttpBase64 from 'undici/lib/llhttp/llhttp-wasm.js';
import { fromBase64 } from '../base64_bytes';
import { instantiateWasm } from '../language';
import { maxHeadSize } from './syntax';

export interface Head {
  kind: 'head';
  major: number;
  minor: number;
  /** Names and values, by turns. */
  fields: string[];
  upgrade: boolean;
  keepAlive: boolean;
  /** Of a request. */
  method: string;
  url: string;
  /** Of a response. */
  status: number;
  statusText: string;
}

export interface Fault {
  kind: 'fault';
  code: string;
  reason: string;
  offset: number;
}

export type Part =
  | { kind: 'begin' }
  | Head
  | { kind: 'body'; start: number; end: number }
  | { kind: 'end'; trailers: string[] }
  /** The bytes from `offset` on belong to another protocol. */
  | { kind: 'upgrade'; offset: number }
  | Fault;

/** What follows a head. The numbers are llhttp's. */
export const follows = { asDeclared: 0, noBody: 1, otherProtocol: 2 } as const;

export interface ScannerOptions {
  reads: 'requests' | 'responses';
  maxHeadSize?: number;
  isLenient?: boolean;
  whatFollows(head: Head): number;
}

const pausedForUpgrade = 22;

/** The scan in progress. */
let active: { scanner: Scanner; parts: Part[]; input: number };

const { memory, ...llhttp } = instantiateWasm(fromBase64(llhttpBase64), {
  env: {
    wasm_on_message_begin: () => active.scanner.begin(),
    wasm_on_url: (_: number, at: number, length: number) => active.scanner.addText('line', at, length),
    wasm_on_status: (_: number, at: number, length: number) => active.scanner.addText('line', at, length),
    wasm_on_header_field: (_: number, at: number, length: number) => active.scanner.addText('name', at, length),
    wasm_on_header_value: (_: number, at: number, length: number) => active.scanner.addText('value', at, length),
    wasm_on_headers_complete: (_: number, status: number, upgrade: number, keepAlive: number) =>
      active.scanner.endHead(status, upgrade !== 0, keepAlive !== 0),
    wasm_on_body(_: number, at: number, length: number) {
      if (length > 0) active.parts.push({ kind: 'body', start: at - active.input, end: at - active.input + length });
      return 0;
    },
    wasm_on_message_complete: () => active.scanner.endMessage(),
  },
}) as Record<string, (...args: number[]) => number> & { memory: { buffer: ArrayBuffer } };

const heap = () => new Uint8Array(memory.buffer);
const textAt = (start: number, end = heap().indexOf(0, start)) => binding('bytes').readLatin1(heap(), start, end)!;

export class Scanner {
  readonly #options: ScannerOptions;
  #handle: number;
  #line = '';
  #fields: string[] = [];
  #headSize = 0;

  constructor(options: ScannerOptions) {
    this.#options = options;
    this.#handle = llhttp.llhttp_alloc(options.reads === 'requests' ? 1 : 2);
    if (!options.isLenient) return;
    for (const name of Object.keys(llhttp)) if (name.includes('set_lenient')) llhttp[name](this.#handle, 1);
  }

  scan(bytes: Uint8Array): Part[] {
    const input = llhttp.malloc(bytes.length + 1);
    heap().set(bytes, input);
    const parts = this.#run(input, () => llhttp.llhttp_execute(this.#handle, input, bytes.length));
    llhttp.free(input);
    return parts;
  }

  /** The other side has ended: that completes some messages, and is a fault in the middle of others. */
  finish(): Part[] {
    return this.#run(0, () => llhttp.llhttp_finish(this.#handle));
  }

  free(): void {
    if (this.#handle) llhttp.llhttp_free(this.#handle);
    this.#handle = 0;
  }

  #run(input: number, parse: () => number): Part[] {
    const handle = this.#handle;
    if (!handle) return [];
    const { parts } = (active = { scanner: this, parts: [] as Part[], input });
    const status = parse();
    const offset = input && llhttp.llhttp_get_error_pos(handle) - input;
    if (status === pausedForUpgrade) {
      llhttp.llhttp_resume_after_upgrade(handle);
      parts.push({ kind: 'upgrade', offset });
    } else if (this.#hasOverflowed) {
      parts.push({ kind: 'fault', code: 'HPE_HEADER_OVERFLOW', reason: 'Header overflow', offset });
    } else if (status !== 0) {
      const [code, reason] = [textAt(llhttp.llhttp_errno_name(status)), textAt(llhttp.llhttp_get_error_reason(handle))];
      parts.push({ kind: 'fault', code, reason, offset });
    }
    return parts;
  }

  get #hasOverflowed(): boolean {
    return this.#headSize >= (this.#options.maxHeadSize || maxHeadSize);
  }

  #takeFields(): string[] {
    const fields = this.#fields.map((text) => text.replace(/[ \t]+$/, ''));
    if (fields.length % 2 === 1) fields.push('');
    this.#fields = [];
    this.#headSize = 0;
    return fields;
  }

  // The rest is called by llhttp.

  begin(): number {
    this.#line = '';
    active.parts.push({ kind: 'begin' });
    return 0;
  }

  /** Any piece of text may be split between reads. */
  addText(place: 'line' | 'name' | 'value', at: number, length: number): number {
    const text = textAt(at, at + length);
    const fields = this.#fields;
    if (place === 'line') this.#line += text;
    else if (fields.length % 2 === (place === 'name' ? 0 : 1)) fields.push(text);
    else fields[fields.length - 1] += text;
    this.#headSize += length;
    return this.#hasOverflowed ? -1 : 0;
  }

  endHead(status: number, upgrade: boolean, keepAlive: boolean): number {
    const handle = this.#handle;
    const isRequest = this.#options.reads === 'requests';
    const head: Head = {
      kind: 'head',
      major: llhttp.llhttp_get_http_major(handle),
      minor: llhttp.llhttp_get_http_minor(handle),
      fields: this.#takeFields(),
      upgrade,
      keepAlive,
      method: isRequest ? textAt(llhttp.llhttp_method_name(llhttp.llhttp_get_method(handle))) : '',
      url: isRequest ? this.#line : '',
      status,
      statusText: isRequest ? '' : this.#line,
    };
    active.parts.push(head);
    return this.#options.whatFollows(head);
  }

  endMessage(): number {
    active.parts.push({ kind: 'end', trailers: this.#takeFields() });
    return 0;
  }
}
