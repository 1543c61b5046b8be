// Lines from a stream. Editing in a terminal is not modelled: the standard streams are pipes.
import EventEmitter from '../../events';
import { StringDecoder } from '../../string_decoder';
import type { AbortSignal } from '../abort';
import { elapsedMs } from '../clock';
import { AbortError, codedError, invalidArgValue } from '../errors';
import { addAbortListener, unlisten } from '../events/sources';
import { profile } from '../profile';
import { refuse } from '../refuse';
import type { Options, Readable, Writable } from '../stream/types';
import { defineValue } from '../surface';
import { nextTick } from '../ticks';
import { validateAbortSignal, validateString } from '../validate';
import { iterateLines } from './lines';

const lineEnding = profile.readlineEndsAtSeparators ? /\r\n|[\n\r\u2028\u2029]/ : /\r\n|[\n\r]/;
const leastCrlfDelay = 100;

export const ask = Symbol('ask');

export class Interface extends EventEmitter {
  line = '';
  terminal = false;
  input: Readable;
  output?: Writable;
  crlfDelay: number;
  declare paused?: boolean;
  declare closed?: boolean;
  #prompt: string;
  #question?: { answer: Callback; oldPrompt: string };
  readonly #decoder = new StringDecoder('utf8');
  #unfinished = '';
  /** When the last chunk came, if it ended in a carriage return. */
  #returnAt?: number;
  #lines?: AsyncIterable<string>;

  constructor(first?: Options, ...rest: unknown[]) {
    super();
    const options: Options = first?.input
      ? first
      : { input: first, output: rest[0], completer: rest[1], terminal: rest[2] };
    const { input, output, completer, terminal = output?.isTTY, signal, crlfDelay, prompt = '> ' } = options;
    validateAbortSignal(signal || undefined, 'options.signal');
    if (completer !== undefined && typeof completer !== 'function') throw invalidArgValue('completer', completer);
    if (terminal) refuse('readline on a terminal');
    this.input = input;
    this.output = output;
    this.crlfDelay = Math.max(leastCrlfDelay, crlfDelay || 0);
    this.#prompt = prompt;

    this.#listenUntilClosed();
    if (signal?.aborted) nextTick(() => this.close());
    else if (signal)
      this.once(
        'close',
        onAbort(signal, () => this.close()),
      );
    input.resume();
  }

  getPrompt(): string {
    return this.#prompt;
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  prompt(): void {
    if (this.paused) this.resume();
    validateString(this.#prompt, 'stringToWrite');
    this.output?.write(this.#prompt);
  }

  pause(): this | undefined {
    return this.#setPaused(true);
  }

  resume(): this | undefined {
    return this.#setPaused(false);
  }

  write(data: unknown): void {
    if (profile.readlineChecksClosed) this.#checkOpen();
    if (this.paused) this.resume();
    if (data !== undefined) this.#receive(data);
  }

  close(): void {
    if (this.closed && profile.readlineClosesOnce) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.asyncIterator](): AsyncIterator<string> {
    return (this.#lines ??= iterateLines(this))[Symbol.asyncIterator]();
  }

  /** While one question is open, another only repeats its prompt. */
  [ask](query: string, answer: Callback, signal?: AbortSignal, fail?: Callback): void {
    validateAbortSignal(signal, 'options.signal');
    const aborted = () => fail?.(new AbortError({ cause: signal?.reason }));
    if (signal?.aborted) return void aborted();
    if (profile.readlineReportsErrors) this.#checkOpen();
    const stopWatching =
      signal &&
      onAbort(signal, () => {
        if (this.#takeQuestion()) this.output?.write('\r\n');
        aborted();
      });
    if (!this.#question) {
      this.#question = { answer: (line) => (stopWatching?.(), answer(line)), oldPrompt: this.#prompt };
      this.setPrompt(query);
    }
    this.prompt();
  }

  #takeQuestion(): Callback | undefined {
    const question = this.#question;
    this.#question = undefined;
    if (question) this.setPrompt(question.oldPrompt);
    return question?.answer;
  }

  #receive(chunk: unknown): void {
    let text = this.#decoder.write(chunk);
    if (this.#returnAt !== undefined && elapsedMs() - this.#returnAt <= this.crlfDelay) text = text.replace(/^\n/, '');
    this.#returnAt = text.endsWith('\r') ? elapsedMs() : undefined;
    const lines = text.split(lineEnding);
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() as string;
    for (const line of lines) {
      const answer = this.#takeQuestion();
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  #setPaused(paused: boolean): this | undefined {
    if (profile.readlineChecksClosed) this.#checkOpen();
    if (paused === Boolean(this.paused)) return undefined;
    const action = paused ? 'pause' : 'resume';
    this.input[action]();
    this.paused = paused;
    this.emit(action);
    return this;
  }

  #checkOpen(): void {
    if (this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  #listenUntilClosed(): void {
    const onData = (chunk: unknown) => this.#receive(chunk);
    const onError = (error: unknown) => this.emit('error', error);
    const onEnd = () => {
      if (this.#unfinished) this.emit('line', this.#unfinished);
      this.close();
    };
    if (profile.readlineReportsErrors) this.input.on('error', onError);
    this.input.on('data', onData).on('end', onEnd);
    this.once('close', () =>
      this.input.removeListener('data', onData).removeListener('error', onError).removeListener('end', onEnd),
    );
  }
}

/** Gives the function that undoes it. */
function onAbort(signal: AbortSignal, listener: () => void): () => void {
  addAbortListener(signal, listener);
  return () => unlisten(signal, 'abort', listener);
}

defineValue(Interface.prototype, Symbol.dispose, function (this: Interface) {
  this.close();
});
