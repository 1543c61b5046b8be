// Files that are not in UTF-8: https://html.spec.whatwg.org/#determining-the-character-encoding
import { shared } from './agent';

const codecs = () => require<typeof import('@exodus/bytes/encoding.js')>('@exodus/bytes/encoding.js');

/** The page's encoding, which its scripts and style sheets are taken to share. */
export const charset = shared('charset', () => ({ name: 'UTF-8' }));

function declaredIn(markup: string): string | undefined {
  const label = /<meta\s[^>]*?charset\s*=\s*["']?\s*([\w:.-]+)/i.exec(
    markup.replace(/<!--[^]*?-->|<body[^]*/gi, ''),
  )?.[1];
  // Markup in which the label could be read is not in UTF-16.
  return label && !/^utf-?(?:8|16)/i.test(label) ? (codecs().labelToName(label) ?? undefined) : undefined;
}

/** `text` is the file read as UTF-8, which it is unless a byte order mark or the page says otherwise. */
export function decoded(text: string, path: string, isTopPage: boolean): string {
  if (text.startsWith('\ufeff')) return text.slice(1);
  const declared = /\.html?$/i.test(path) ? declaredIn(text) : undefined;
  const name = declared ?? charset.name;
  if (isTopPage) charset.name = name;
  if (!text.startsWith('\ufffd\ufffd') && (name === 'UTF-8' || !/[^\0-\x7f]/.test(text))) return text;
  const bytes = binding('page').readUndecoded(path) as Uint8Array;
  const encoding = codecs().getBOMEncoding(bytes) ?? name;
  if (isTopPage) charset.name = codecs().labelToName(encoding) as string;
  return codecs().legacyHookDecode(bytes, encoding);
}
