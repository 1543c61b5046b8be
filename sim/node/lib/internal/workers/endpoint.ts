// The library's side of a port. When it gets its letters is decided in sim/node/workers.cpp.

import { type AsyncContext, currentContext, setContext } from '../async_context';
import { type ListedHandle, listHandle, unlistHandle } from '../handles';
import { forgetWait, noteWait } from '../waits';

const threads = binding('threads');
const native = binding('workers');
const open = new Map<number, Endpoint>();
let refs = 0;

// threads::Listening.
const interests = ['nothing', 'end', 'both', 'messages'] as const;

export interface Receiver {
  /** The letter is in hand, to be unpacked. */
  onMessage?(): void;
  /** The other end has closed. */
  onEnd(): void;
}

export class Endpoint implements ListedHandle {
  readonly #context: AsyncContext = currentContext();
  #ref = false;

  /** Without a resource name, `process.getActiveResourcesInfo` leaves it out. */
  constructor(
    readonly id: number,
    private readonly receiver: Receiver,
    readonly resourceName = '',
    place: 'place' | 'putFirst' | 'putLast' = 'place',
  ) {
    threads.adopt(id);
    native[place](id);
    open.set(id, this);
    if (resourceName) listHandle(this);
  }

  hasRef(): boolean {
    return this.#ref;
  }

  setRef(ref: boolean): void {
    if (ref === this.#ref || !this.#isOpen) return;
    this.#ref = ref;
    if (ref) noteWait(this);
    refs += ref ? 1 : -1;
    native.keepAlive(refs > 0);
  }

  listen(to: (typeof interests)[number]): void {
    if (this.#isOpen) threads.listen(this.id, interests.indexOf(to));
  }

  close(): void {
    if (this.#forget()) threads.close(this.id);
  }

  release(): void {
    if (this.#forget()) threads.release(this.id);
  }

  get #isOpen(): boolean {
    return open.get(this.id) === this;
  }

  #forget(): boolean {
    if (!this.#isOpen) return false;
    this.setRef(false);
    unlistHandle(this);
    forgetWait(this);
    return open.delete(this.id);
  }

  static {
    native.servePortsBy((id, isMessage) => {
      const endpoint = open.get(id) as Endpoint;
      if (endpoint.#context) setContext(endpoint.#context);
      if (isMessage) endpoint.receiver.onMessage?.();
      else endpoint.receiver.onEnd();
    });
  }
}

/** A loop that this one has started. It keeps this one alive until `onExit`. */
export class Child {
  readonly number: number;
  readonly pid: number;
  readonly life: Endpoint;

  constructor(
    kind: 'thread' | 'process',
    program: { file: string; directory: string; args: string[]; env: Record<string, unknown> },
    door: number,
    onExit: (code: number) => void,
  ) {
    const isProcess = kind === 'process';
    const env: string[] = [];
    for (const [name, value] of Object.entries(program.env))
      if (value !== undefined || !isProcess) env.push(name, `${value}`);
    threads.release(door);
    const [number, life, pid] = native.start(isProcess, program.file, program.directory, program.args, env, door);
    [this.number, this.pid] = [number, pid];
    const onEnd = () => {
      this.life.close();
      onExit(threads.exitCodeOf(number));
    };
    // A thread's end comes by a handle that is older than any port; a process's by a signal, which libuv serves last.
    this.life = new Endpoint(life, { onEnd }, isProcess ? 'ProcessWrap' : '', isProcess ? 'putLast' : 'putFirst');
    this.life.listen('end');
    this.life.setRef(true);
  }

  stop(exitCode: number): void {
    threads.stop(this.number, exitCode);
  }
}
