// https://w3c.github.io/FileAPI/#url
import { failed } from '../dom/idl';
import { origin, shared } from '../internal/agent';
import { randomUUID } from '../internal/crypto';
import { Blob, partsOf } from '../internal/fetch/blob';
import { concatenate } from '../internal/fetch/bytes';

export interface Content {
  type: string;
  bytes: Uint8Array;
}

const objects = shared('objectUrls', () => new Map<string, Content>());

export function createObjectUrl(blob: unknown): string {
  if (!(blob instanceof Blob)) throw new TypeError(`${failed('createObjectURL', 'URL')}Overload resolution failed.`);
  const url = `blob:${origin}/${randomUUID()}`;
  objects.set(url, { type: blob.type, bytes: concatenate(partsOf(blob)) });
  return url;
}

export const revokeObjectUrl = (url: string): void => void objects.delete(url);

export const objectAt = (url: string): Content | undefined => objects.get(url.replace(/#.*/, ''));
