// https://w3c.github.io/FileAPI/#APIASynch
import { toBase64 } from '../internal/base64_bytes';
import { defineHandlers } from '../dom/event_handlers';
import { EventTarget } from '../dom/event_target';
import { exposeInterface, failed } from '../dom/idl';
import { TextDecoder } from '../internal/encoding';
import { Blob, partsOf } from '../internal/fetch/blob';
import { concatenate } from '../internal/fetch/bytes';
import { queueFromOutside, queueTask, type Waiting } from '../internal/tasks';
import { domException } from '../internal/web_idl';
import { fireProgress, progressTypes } from './xhr_events';

const states = { EMPTY: 0, LOADING: 1, DONE: 2 };

export class FileReader extends EventTarget {
  #state = states.EMPTY;
  #result: unknown = null;
  #error: Error | null = null;
  #next?: Waiting;

  readAsArrayBuffer(blob: unknown): void {
    this.#read('readAsArrayBuffer', blob, (bytes) => bytes.buffer);
  }

  readAsBinaryString(blob: unknown): void {
    this.#read('readAsBinaryString', blob, (bytes) => binding('bytes').readLatin1(bytes, 0, bytes.length));
  }

  readAsText(blob: unknown, encoding: unknown = 'utf-8'): void {
    this.#read('readAsText', blob, (bytes) => new TextDecoder(encoding).decode(bytes));
  }

  readAsDataURL(blob: unknown): void {
    const encode = (bytes: Uint8Array, type: string) =>
      `data:${type || 'application/octet-stream'};base64,${toBase64(bytes)}`;
    this.#read('readAsDataURL', blob, encode);
  }

  abort(): void {
    if (this.#state !== states.LOADING) return;
    this.#next?.cancel();
    this.#error = domException('An ongoing operation was aborted, typically with a call to abort().', 'AbortError');
    this.#end('abort', 0);
  }

  get readyState(): number {
    return this.#state;
  }

  get result(): unknown {
    return this.#result;
  }

  get error(): Error | null {
    return this.#error;
  }

  #read(method: string, blob: unknown, convert: (bytes: Uint8Array, type: string) => unknown): void {
    const opening = failed(method, 'FileReader');
    if (!(blob instanceof Blob)) throw new TypeError(`${opening}parameter 1 is not of type 'Blob'.`);
    if (this.#state === states.LOADING) {
      throw domException(`${opening}The object is already busy reading Blobs.`, 'InvalidStateError');
    }
    this.#state = states.LOADING;
    this.#result = this.#error = null;
    const { size } = blob;
    const finish = () => {
      if (size > 0) fireProgress(this, 'progress', size, size);
      if (this.#state !== states.LOADING) return;
      this.#result = convert(concatenate(partsOf(blob)), blob.type);
      this.#end('load', size);
    };
    const begin = () => {
      const began = this.#next;
      fireProgress(this, 'loadstart', 0, size);
      if (this.#state === states.LOADING && this.#next === began) this.#next = queueTask('networking', finish);
    };
    this.#next = queueFromOutside('networking', begin, 'blobRead');
  }

  #end(type: string, size: number): void {
    this.#state = states.DONE;
    fireProgress(this, type, size, size);
    if (this.#state === states.DONE) fireProgress(this, 'loadend', size, size);
  }
}
exposeInterface(FileReader, states);
defineHandlers(FileReader.prototype, progressTypes);
