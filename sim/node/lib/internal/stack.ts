// An error's `stack`, with places in the text as the user wrote it rather than as it was instrumented or lowered.

import { isCoded } from './errors';

const realm = binding('realm');
const errorToString = Error.prototype.toString;

export const firstProgramFrame = new WeakMap<object, Place>();

function placeOf(site: CallSite): Place | undefined {
  const script = site.getFileName();
  if (!script || script.startsWith('node:')) return undefined;
  return [
    script,
    site.getLineNumber() ?? 0,
    realm.originalColumn(script, site.getPosition(), site.getColumnNumber() ?? 0),
  ];
}

// A call site's methods insist on the real object, so a corrected one is a proxy.
function corrected(site: CallSite): CallSite {
  const place = placeOf(site);
  if (!place) return site;
  const [, line, column] = realm.stepAt(place[0], place[1]) ?? place;
  const corrections: Record<PropertyKey, () => unknown> = {
    getLineNumber: () => line,
    getColumnNumber: () => column,
    toString: () => String(site).replace(/:\d+:\d+(\)?)$/, `:${line}:${column}$1`),
  };
  return new Proxy(site, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== 'function' || key === 'constructor') return member;
      return Object.keys(corrections).includes(key as string) ? corrections[key] : member.bind(target);
    },
  });
}

export function plainStack(error: object, sites: CallSite[]): string {
  const heading = isCoded(error) ? `${error.name} [${error.code}]: ${error.message}` : errorToString.call(error);
  return [heading, ...sites.map(String)].join('\n    at ');
}

// Frames that real Node does not have between a call and its error.
const isPlumbing = (site: CallSite): boolean =>
  /^node:internal\/(errors|validate|builtin_work)$/.test(site.getFileName() ?? '');

export function formatStack(error: object, sites: CallSite[]): unknown {
  const place = sites.map(placeOf).find(Boolean);
  if (place) firstProgramFrame.set(error, place);
  const { prepareStackTrace } = Error as { prepareStackTrace?: unknown };
  const format = typeof prepareStackTrace === 'function' ? prepareStackTrace : plainStack;
  return format.call(Error, error, sites.filter((site) => !isPlumbing(site)).map(corrected));
}
