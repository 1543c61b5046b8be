// What fs.promises.open gives.

import EventEmitter from '../../events';
import { resolved, then } from '../promises';
import { refuse } from '../refuse';
import type { Options } from './arguments';
import * as calls from './calls';
import { ofDescriptors, ofPaths } from './operations';
import { release } from './release';
import { mapped, type Operation, promiseOf } from './steps';
import * as transfers from './transfers';

const fs = () => require<typeof import('../../fs')>('../../fs').default;

export const hold = Symbol('hold');
export const letGo = Symbol('letGo');

const counting = (operation: typeof transfers.read, countName: string, givenName: string): Operation =>
  function (fd, ...args) {
    const transfer = operation.call(this, fd, ...args);
    return mapped(transfer, (count) => ({
      __proto__: release.resultPrototype,
      [countName]: count,
      [givenName]: transfer.given,
    }));
  };

export class FileHandle extends EventEmitter {
  #fd: number;
  /** One for being open, and one for each operation or stream. The last to end closes the file. */
  #users = 1;
  #closing?: Promise<void>;
  #settleClosing?: [resolve: () => void, reject: (error: unknown) => void];

  constructor(fd: number) {
    super();
    this.#fd = fd;
  }

  get fd(): number {
    return this.#fd;
  }

  /** For `readFile` and `writeFile` given a handle, which do not count as its users. */
  static descriptorOf(handle: unknown): number | undefined {
    return handle instanceof FileHandle ? handle.#fd : undefined;
  }

  [hold](): void {
    this.#users++;
  }

  [letGo](): void {
    if (--this.#users === 0 && this.#fd !== -1) then(this.#closeFile(), ...(this.#settleClosing ?? []));
  }

  #closeFile(): Promise<void> {
    const fd = this.#fd;
    this.#fd = -1;
    return promiseOf(() => calls.close(fd));
  }

  async #use(syscall: string, operation: Operation, args: unknown[]): Promise<unknown> {
    if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
    this[hold]();
    try {
      return await promiseOf(() => operation.call('promise', this.#fd, ...args));
    } finally {
      this[letGo]();
    }
  }

  close = (): Promise<void> => {
    if (this.#fd === -1) return resolved();
    if (this.#closing) return this.#closing;
    this.#closing =
      --this.#users === 0 || !release.handlesCountUses
        ? this.#closeFile()
        : new Promise<void>((...settlers) => (this.#settleClosing = settlers));
    this.emit('close');
    return this.#closing;
  };

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  createReadStream(options?: Options): unknown {
    return fs().createReadStream(undefined, { ...options, fd: this });
  }

  createWriteStream(options?: Options): unknown {
    return fs().createWriteStream(undefined, { ...options, fd: this });
  }

  readLines(options?: Options): unknown {
    const { loadBuiltin } = require<typeof import('../modules/builtins')>('../modules/builtins');
    const { createInterface } = loadBuiltin('readline') as { createInterface: Callback };
    return createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  readableWebStream(): never {
    return refuse('FileHandle.readableWebStream');
  }

  static {
    const methods: Record<string, [syscall: string, operation: Operation]> = {
      appendFile: ['writeFile', ofPaths.writeFile],
      chmod: ['fchmod', ofDescriptors.fchmod],
      chown: ['fchown', ofDescriptors.fchown],
      datasync: ['fdatasync', ofDescriptors.fdatasync],
      sync: ['fsync', ofDescriptors.fsync],
      read: ['read', counting(transfers.read, 'bytesRead', 'buffer')],
      readv: ['readv', counting(transfers.readv as typeof transfers.read, 'bytesRead', 'buffers')],
      readFile: ['readFile', ofPaths.readFile],
      stat: ['fstat', ofDescriptors.fstat],
      truncate: ['ftruncate', ofDescriptors.ftruncate],
      utimes: ['futimes', ofDescriptors.futimes],
      write: ['write', counting(transfers.write, 'bytesWritten', 'buffer')],
      writev: ['writev', counting(transfers.writev as typeof transfers.read, 'bytesWritten', 'buffers')],
      writeFile: ['writeFile', ofPaths.writeFile],
    };
    for (const [name, [syscall, operation]] of Object.entries(methods)) {
      const value = function (this: FileHandle, ...args: unknown[]) {
        return this.#use(syscall, operation, args);
      };
      Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
    }
  }
}
