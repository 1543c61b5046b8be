// The two output streams. Most programs only log, and never need them as objects.

import type { OutputPipe } from './output_pipe';

const native = binding('process');

/** By file descriptor. */
const pipes: (OutputPipe | undefined)[] = [];
export const opened = new Set<1 | 2>();

export function pipeFor(fd: 1 | 2): OutputPipe {
  opened.add(fd);
  return (pipes[fd] ??= require<typeof import('./output_pipe')>('./output_pipe').createPipe(fd));
}

const ignore = (): void => {};

/** Goes through the stream once there is one, since the program may have replaced its `write`. */
export function print(fd: 1 | 2, text: string): void {
  const pipe = pipes[fd];
  if (pipe) {
    pipe.write(text, ignore);
  } else {
    opened.add(fd);
    native.print(fd, text);
  }
}
