// The standard's operations, as web-streams-polyfill names them and tools/compile/patches.mjs lays them open.

import type { ReadableStream } from 'web-streams-polyfill';
import { codedError } from '../errors';
import { major } from '../profile';
import { refuse } from '../refuse';

interface ReadRequest {
  _chunkSteps(chunk: unknown): void;
  _closeSteps(): void;
  _errorSteps(error: unknown): void;
}

interface Operations {
  create(start: () => void, pull: () => Promise<void>, cancel: Callback, highWaterMark: number): ReadableStream;
  enqueue(stream: ReadableStream, chunk: unknown): void;
  close(stream: ReadableStream): void;
  read(reader: object, request: ReadRequest): void;
  pullIfNeeded(controller: object): void;
}

export { slots } from '../streams_standard';

export const { operations } = require<{ operations: Operations }>('web-streams-polyfill');

export const release = {
  /** A pipe moves all that is queued in one turn, and takes an extra turn over a chunk that it had to wait for. */
  pipesInBatches: major >= 24,
  iteratorSkipsAhead: major >= 26,
  followsDirectly:
    major >= 26 ? ['pull', 'write'] : major < 20 ? ['start', 'pull', 'cancel', 'write', 'close', 'abort'] : [],
  fromAwaitsValues: major >= 24,
  measuresBytes: major >= 22,
  writevPassesChunks: major >= 24,
};

export const invalidState = (problem: string): Error =>
  codedError(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${problem}`);

/** Other releases spend other numbers of microtask turns on these. */
export function requireKnownTurns(api: string): void {
  if (major < 20 || major > 24) refuse(`${api} on Node ${major}`);
}
