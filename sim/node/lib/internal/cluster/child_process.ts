// A forked process, as the primary sees it.

import EventEmitter from '../../events';
import { codedError } from '../errors';
import { refuse } from '../refuse';
import { Child } from '../workers/endpoint';
import { Channel, type Order, type Peer, post } from './channel';
import { signalName, signalNumbers } from './signals';

const threads = binding('threads');

/** The first letter that a forked process gets. */
export interface Greeting {
  id: number;
  clones: boolean;
  signals: number;
  ppid: number;
}

/** Less the signal's number, it is the exit code of a process that the signal has ended. */
const bySignal = -1000;

export class ChildProcess extends EventEmitter implements Peer {
  declare connected: boolean;
  declare send: Peer['send'];
  declare disconnect: Peer['disconnect'];
  exitCode: number | null = null;
  signalCode: string | null = null;
  killed = false;
  readonly stdin = null;
  readonly stdout = null;
  readonly stderr = null;
  readonly pid: number;
  readonly #child: Child;
  readonly #channel: Channel;
  readonly #signals: number;
  #hasExited = false;

  constructor(
    program: ConstructorParameters<typeof Child>[1],
    id: number,
    clones: boolean,
    onOrder: (order: Order) => void,
  ) {
    super();
    const [ownEnd, door] = threads.openChannel();
    const [ownSignals, signals] = threads.openChannel();
    this.#signals = ownSignals;
    threads.release(signals);
    post(ownEnd, { id, clones, signals, ppid: binding('process').pid() } satisfies Greeting, 'fork');
    this.#channel = new Channel(ownEnd, this, clones, onOrder);
    this.#child = new Child('process', program, door, (code) => this.#end(code));
    this.pid = this.#child.pid;
  }

  static channelOf(child: ChildProcess): Channel {
    return child.#channel;
  }

  kill(signal: unknown = 'SIGTERM'): boolean {
    const number = typeof signal === 'number' ? signal : signalNumbers[`${signal}`.toUpperCase()];
    if (number !== 0 && !(number && signalName(number))) {
      if (/^(SIG[A-Z\d]+|\d+)$/.test(`${signal}`)) refuse(`the signal ${signal}`);
      throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
    }
    if (this.#hasExited) return false;
    if (binding('workers').catchesSignal(this.#child.number, number)) post(this.#signals, number, 'signal');
    else if (number !== 0) this.#child.stop(bySignal - number);
    return (this.killed = true);
  }

  ref(): void {
    this.#child.life.setRef(true);
  }

  unref(): void {
    this.#child.life.setRef(false);
  }

  #end(code: number): void {
    this.#hasExited = true;
    threads.close(this.#signals);
    this.signalCode = signalName(bySignal - code) ?? null;
    this.exitCode = this.signalCode ? null : code & 0xff;
    this.emit('exit', this.exitCode, this.signalCode);
    const close = () => this.emit('close', this.exitCode, this.signalCode);
    if (this.connected) this.once('disconnect', close);
    else close();
  }
}
