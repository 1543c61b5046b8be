// Stack frames, with places in the text as the user wrote it rather than as it was instrumented or lowered.
import { charge, rates } from './work';

const realm = binding('realm');

export function placeOf(site: CallSite): Place | undefined {
  const script = site.getFileName();
  if (!script || script.startsWith('node:')) return undefined;
  return [
    script,
    site.getLineNumber() ?? 0,
    realm.originalColumn(script, site.getLineNumber() ?? 0, site.getPosition(), site.getColumnNumber() ?? 0),
  ];
}

// A call site's methods insist on the real object, so a corrected one is a proxy.
export function corrected(site: CallSite): CallSite {
  const place = placeOf(site);
  if (!site.getFileName()) return site;
  // The library's own places would change with each release, and goldens with them.
  const [, line, column] = place ? (realm.stepAt(place[0], place[1]) ?? place) : ['', 1, 1];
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

export const firstProgramFrame = new WeakMap<object, Place>();

export function noteFirstFrame(error: object, sites: CallSite[]): void {
  charge(sites.length * rates.stackFrame);
  const place = sites.map(placeOf).find(Boolean);
  if (place) firstProgramFrame.set(error, place);
}
