// https://html.spec.whatwg.org/#resolve-a-module-specifier
import { thisWindow } from './agent';
import { resolveUrl } from './resources';

type Mappings = Record<string, string>;

/** By the prefix of the importer's URL to which they apply. */
const scopes = new Map<string, Map<string, string | undefined>>();

const asUrl = (specifier: string, base: string) =>
  /^(\.{0,2}\/|[a-z][a-z\d+.-]*:)/i.test(specifier) ? resolveUrl(specifier, base) : undefined;

const longestFirst = (keys: Iterable<string>) => [...keys].sort((one, other) => other.length - one.length);
const covers = (key: string, text: string) => key === text || (key.endsWith('/') && text.startsWith(key));

/** Takes the text of a `<script type="importmap">`. An earlier map's entries stay. Throws if it is no JSON. */
export function addImportMap(text: string): void {
  const base = thisWindow.baseUrl();
  const map: { imports?: Mappings; scopes?: Record<string, Mappings> } = JSON.parse(text);
  for (const [scope, mappings = {}] of Object.entries({ ...map.scopes, '': map.imports })) {
    const prefix = scope && (resolveUrl(scope, base) ?? scope);
    const added = Object.entries(mappings).map(([key, url]) => [asUrl(key, base) ?? key, asUrl(url, base)] as const);
    scopes.set(prefix, new Map([...added, ...(scopes.get(prefix) ?? [])]));
  }
}

export function resolveSpecifier(specifier: string, importer: string, isDynamic = false): string {
  const url = asUrl(specifier, importer);
  const wanted = url ?? specifier;
  for (const scope of longestFirst(scopes.keys())) {
    const mappings = scope === '' || covers(scope, importer) ? scopes.get(scope) : undefined;
    const key = longestFirst(mappings?.keys() ?? []).find((each) => covers(each, wanted));
    const target = key && mappings?.get(key);
    if (target) return target + wanted.slice(key.length);
  }
  if (url) return url;
  if (isDynamic) throw new TypeError(`Failed to resolve module specifier '${specifier}'`);
  const rule = 'Relative references must start with either "/", "./", or "../".';
  throw new TypeError(`Failed to resolve module specifier "${specifier}". ${rule}`);
}
