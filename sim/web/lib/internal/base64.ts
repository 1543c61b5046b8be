// https://html.spec.whatwg.org/#atob
import { failed } from '../dom/idl';
import { fromBase64, toBase64 } from './base64_bytes';
import { domException } from './web_idl';

export function btoa(data: unknown): string {
  const text = `${data}`;
  if (!/[^\0-\xff]/.test(text)) return toBase64(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
  const reason = 'The string to be encoded contains characters outside of the Latin1 range.';
  throw domException(failed('btoa', 'Window') + reason, 'InvalidCharacterError');
}

export function atob(data: unknown): string {
  const packed = `${data}`.replace(/[\t\n\f\r ]/g, '');
  const digits = packed.length % 4 === 0 ? packed.replace(/==?$/, '') : packed;
  if (digits.length % 4 === 1 || /[^+/\dA-Za-z]/.test(digits)) {
    const reason = 'The string to be decoded is not correctly encoded.';
    throw domException(failed('atob', 'Window') + reason, 'InvalidCharacterError');
  }
  const bytes = fromBase64(digits);
  return binding('bytes').readLatin1(bytes, 0, bytes.length) as string;
}
