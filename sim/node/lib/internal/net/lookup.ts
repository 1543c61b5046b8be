// What the callback and promise forms of `dns.lookup` share.

import process from '../../process';
import { invalidArgType, invalidArgValue } from '../errors';
import { jobSlot, requests } from '../pool';
import type { Options } from '../stream/types';
import { describeNext } from '../tracing';
import { validateBoolean, validateNumber, validateString } from '../validate';
import { invalidOption, lookupError } from './errors';
import { isIP } from './ip';
import { release } from './release';

export interface Found {
  address: string | null;
  family: number;
}

interface Query {
  hostname: string;
  family: number;
  hints: number;
  all: boolean;
  order: string;
}

export const hintFlags = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };

const prefixed = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT
  FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`;
export const errorCodes: Record<string, string> = { EOF: 'EOF' };
for (const name of prefixed.split(/\s+/)) errorCodes[name] = `E${name}`;

let defaultOrder = release.lookupKeepsOrder ? 'verbatim' : 'ipv4first';
let hasWarned = false;

function oneOf<Value>(value: unknown, name: string, choices: Value[]): Value {
  if (choices.includes(value as Value)) return value as Value;
  if (release.hasOptionErrors) throw invalidOption(name.replace('options.', ''), value);
  const list = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : choice)).join(', ');
  throw invalidArgValue(name, value, `must be one of: ${list}`);
}

const toOrder = (order: unknown, name: string) => oneOf(order, name, ['verbatim', 'ipv4first', 'ipv6first']);

export const resultOrder = {
  getDefaultResultOrder: (): string => defaultOrder,
  setDefaultResultOrder: (order: unknown): void => void (defaultOrder = toOrder(order, 'dnsOrder')),
};

function toHints(hints: unknown): number {
  validateNumber(hints, 'options.hints');
  if ((hints & ~(hintFlags.ADDRCONFIG | hintFlags.ALL | hintFlags.V4MAPPED)) === 0) return hints >>> 0;
  throw release.hasOptionErrors ? invalidOption('hints', hints) : invalidArgValue('hints', hints);
}

export function toQuery(hostname: unknown, given: unknown): Query {
  if (hostname) validateString(hostname, 'hostname');
  const query = { hostname: hostname as string, family: 0, hints: 0, all: false, order: defaultOrder };
  if (typeof given === 'number') return { ...query, family: oneOf(given, 'family', [0, 4, 6]) };
  if (given !== undefined && typeof given !== 'object')
    throw invalidArgType('options', 'of type object or integer', given);
  const { hints, family, all, verbatim, order }: Options = given ?? {};
  if (hints != null) query.hints = toHints(hints);
  if (family != null)
    query.family = family === 'IPv4' ? 4 : family === 'IPv6' ? 6 : oneOf(family, 'options.family', [0, 4, 6]);
  if (all != null) validateBoolean((query.all = all), 'options.all');
  if (verbatim != null) {
    validateBoolean(verbatim, 'options.verbatim');
    query.order = verbatim ? 'verbatim' : 'ipv4first';
  }
  if (order != null && release.lookupTakesOrder) query.order = toOrder(order, 'options.order');
  return query;
}

/** The answer, if it needs no lookup. */
export function answerAtHand({ hostname, family, all }: Query): Found[] | undefined {
  if (hostname) return isIP(hostname) ? [{ address: hostname, family: isIP(hostname) }] : undefined;
  if (release.lookupNeedsName) throw invalidArgValue('hostname', hostname, 'must be a non-empty string');
  if (!hasWarned && release.hasModernOptions) {
    const fault = `The provided hostname "${hostname}" is not a valid hostname`;
    process.emitWarning(
      `${fault}, and is supported in the dns module solely for compatibility.`,
      'DeprecationWarning',
      'DEP0118',
    );
  }
  hasWarned = true;
  return all ? [] : [{ address: null, family: family === 6 ? 6 : 4 }];
}

function inOrder(found: Found[], order: string): Found[] {
  if (order === 'verbatim') return found;
  const first = order === 'ipv4first' ? 4 : 6;
  return [...found.filter(({ family }) => family === first), ...found.filter(({ family }) => family !== first)];
}

export function lookUpOnPool(query: Query, succeed: (found: Found[]) => void, fail: (error: Error) => void): void {
  const request = { name: 'GetAddrInfoReqWrap' };
  requests.add(request);
  const slot = jobSlot((result: string[] | number) => {
    try {
      if (typeof result === 'number') return fail(lookupError(result, query.hostname));
      succeed(
        inOrder(
          result.map((address) => ({ address, family: isIP(address) })),
          query.order,
        ),
      );
    } finally {
      requests.delete(request);
    }
  });
  describeNext?.('lookup');
  binding('sockets').lookUp(slot, query.hostname, query.family, query.hints);
}
