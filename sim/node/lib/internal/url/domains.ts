// Host names to and from Punycode. Each gives '' for a name that is not valid.
import { missingArgs } from '../errors';
import { URL } from '../url';

export function domainToASCII(...args: unknown[]): string {
  if (args.length === 0) throw missingArgs('domain');
  const url = Object.assign(new URL('ws://unset.invalid'), { hostname: `${args[0]}` });
  return url.hostname === 'unset.invalid' ? '' : url.hostname;
}

export const domainToUnicode = (...args: unknown[]): string =>
  require<{ toUnicode(name: string): string }>('punycode/punycode.js').toUnicode(domainToASCII(...args));
