// https://xhr.spec.whatwg.org/#interface-formdata

import { exposeInterface } from '../web_idl';
import { Blob, File } from './blob';
import { makeIterable } from './pairs';
import { boundaryNumbered, fieldsOfForm, finishClass } from './runtime';

type Entry = [name: string, value: string | File];

function entry(name: unknown, value: unknown, filename: unknown): Entry {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  if (value instanceof File && filename === undefined) return [`${name}`, value];
  return [`${name}`, new File([value], filename ?? 'blob', value)];
}

let entriesOf: (form: FormData) => Entry[];

export class FormData {
  #entries: Entry[] = [];

  static {
    entriesOf = (form) => form.#entries;
  }

  constructor(form: unknown = undefined, submitter: unknown = undefined) {
    if (form !== undefined) this.#entries = fieldsOfForm(form, submitter);
  }

  append(name: unknown, value: unknown, filename: unknown = undefined): void {
    this.#entries.push(entry(name, value, filename));
  }

  delete(name: unknown): void {
    this.#entries = this.#entries.filter(([key]) => key !== `${name}`);
  }

  get(name: unknown): Entry[1] | null {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name: unknown): Entry[1][] {
    return this.#entries.filter(([key]) => key === `${name}`).map(([, value]) => value);
  }

  has(name: unknown): boolean {
    return this.get(name) !== null;
  }

  set(name: unknown, value: unknown, filename: unknown = undefined): void {
    const first = this.#entries.findIndex(([key]) => key === `${name}`);
    this.delete(name);
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, entry(name, value, filename));
  }
}

makeIterable(FormData, entriesOf);
exposeInterface(FormData);
finishClass(FormData);

let formsEncoded = 0;

/** https://html.spec.whatwg.org/#multipart/form-data-encoding-algorithm. The blob's type names the boundary. */
export function encodeMultipart(form: FormData): Blob {
  const boundary = boundaryNumbered(++formsEncoded);
  const withCrLf = (text: string) => text.replace(/\r?\n|\r/g, '\r\n');
  const quoted = (text: string) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts: unknown[] = [];
  for (const [name, value] of entriesOf(form)) {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(withCrLf(name))}`;
    if (typeof value === 'string') {
      parts.push(`${head}\r\n\r\n${withCrLf(value)}\r\n`);
    } else {
      const type = value.type || 'application/octet-stream';
      parts.push(`${head}; filename=${quoted(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n');
    }
  }
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}
