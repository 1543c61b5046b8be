import { resolveHref as resolveAsNode } from './url/parser';

/** Against a base such as `about:blank`, ada takes any text that has a `#`, and Chrome only one that begins so. */
export function resolveHref(text: string, base?: string): string | undefined {
  const href = resolveAsNode(text, base);
  const isOpaque = href && base !== undefined && /^[^:]*:(?!\/)/.exec(href);
  return isOpaque && !/^[\0- ]*#/.exec(text) ? resolveAsNode(text) : href;
}
