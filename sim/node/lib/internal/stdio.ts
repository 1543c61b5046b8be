// The standard streams. Most programs only log, and never need them as objects.

import type { Input, Output } from './standard_streams';

const native = binding('process');
const streams = () => require<typeof import('./standard_streams')>('./standard_streams');

/** By file descriptor. */
const pipes: (Output | undefined)[] = [];
export const opened = new Set<1 | 2>();

let replacement: ((name: 'stdin' | 'stdout' | 'stderr') => unknown) | undefined;

/** For a worker thread, whose streams lead to its parent. */
export const replaceStandardStreams = (streamFor: typeof replacement): void => void (replacement = streamFor);

export function pipeFor(fd: 1 | 2): Output {
  if (replacement) return replacement(fd === 1 ? 'stdout' : 'stderr') as Output;
  opened.add(fd);
  return (pipes[fd] ??= streams().createOutput(fd));
}

let input: Input | undefined;

export const standardInput = (): Input => (input ??= (replacement?.('stdin') as Input) ?? streams().createInput());

/** Goes through the stream once there is one, since the program may have replaced its `write`. */
export function print(fd: 1 | 2, text: string): void {
  const pipe = replacement ? pipeFor(fd) : pipes[fd];
  if (pipe) {
    pipe.write(text, pipe.ignoreFailure);
  } else {
    opened.add(fd);
    native.print(fd, text);
  }
}
