// Each function awaits the one below it, as in Node, since every layer costs microtask turns.
import { Buffer } from '../internal/buffer/class';
import { TextDecoder } from '../internal/encoding';
import { loadBuiltin } from '../internal/modules/builtins';

type Source = AsyncIterable<string | Uint8Array>;

interface Blob {
  arrayBuffer(): Promise<ArrayBuffer>;
}

async function blob(source: Source): Promise<Blob> {
  const { Blob } = loadBuiltin('buffer') as { Blob: new (parts: unknown[]) => Blob };
  const parts = [];
  for await (const part of source) parts.push(part);
  return new Blob(parts);
}

const arrayBuffer = async (source: Source) => (await blob(source)).arrayBuffer();
const buffer = async (source: Source) => Buffer.from(await arrayBuffer(source));
const bytes = async (source: Source) => new Uint8Array(await arrayBuffer(source));

async function text(source: Source): Promise<string> {
  const decoder = new TextDecoder();
  const parts = [];
  for await (const part of source) parts.push(typeof part === 'string' ? part : decoder.decode(part, { stream: true }));
  return parts.join('') + decoder.decode();
}

const json = async (source: Source): Promise<unknown> => JSON.parse(await text(source));

export default { arrayBuffer, blob, buffer, bytes, text, json };
