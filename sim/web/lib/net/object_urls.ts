// https://w3c.github.io/FileAPI/#url
import { failed } from '../dom/idl';
import { origin } from '../internal/agent';
import { randomUUID } from '../internal/crypto';
import { Blob, partsOf } from '../internal/fetch/blob';
import { concatenate } from '../internal/fetch/bytes';

export interface Content {
  type: string;
  bytes: Uint8Array;
}

const net = binding('net');

export function createObjectUrl(blob: unknown): string {
  if (!(blob instanceof Blob)) throw new TypeError(`${failed('createObjectURL', 'URL')}Overload resolution failed.`);
  const url = `blob:${origin}/${randomUUID()}`;
  net.addObject(url, blob.type, concatenate(partsOf(blob)));
  return url;
}

export const revokeObjectUrl = net.removeObject;

export function objectAt(url: string): Content | undefined {
  const found = net.findObject(url.replace(/#.*/, ''));
  return found && { type: found[0], bytes: found[1] };
}
