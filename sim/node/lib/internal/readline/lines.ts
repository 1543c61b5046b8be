// What `for await` over a readline interface reads from.
import { profile } from '../profile';
import { refuse } from '../refuse';
import type { Interface } from './interface';

function throughEvents(source: Interface): object {
  const { on, firstOnly } = require<typeof import('../events/waiting')>('../events/waiting');
  return on(source as object, 'line', { close: ['close'], highWaterMark: 1024, [firstOnly]: true });
}

function throughStream(source: Interface): object {
  if (profile.streamsAreFirstGeneration) refuse('iterating over a readline interface on Node 10');
  const { Readable } = require<typeof import('../../stream')>('../../stream');
  const onLine = (line: string) => lines.push(line) || source.pause();
  const onClose = () => lines.push(null);
  const lines = new Readable({
    objectMode: true,
    read: () => source.resume(),
    destroy(error: unknown, done: Callback) {
      source.off('line', onLine).off('close', onClose).close();
      done(error);
    },
  });
  source
    .on('error', (error) => lines.destroy(error))
    .on('line', onLine)
    .on('close', onClose);
  return lines;
}

export const iterateLines = (source: Interface): AsyncIterable<string> =>
  (profile.readlineIteratesEvents ? throughEvents : throughStream)(source) as AsyncIterable<string>;
