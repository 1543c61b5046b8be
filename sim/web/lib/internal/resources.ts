// The page is at http://localhost/, and the files beside it are served from there.
import { origin, pageUrl, shared, thisWindow } from './agent';
import { atStart } from './loader';
import { refuse } from './refuse';

const page = binding('page');

export interface Resource {
  url: string;
  /** What stacks and loopsim's messages call it: the file's path. */
  name: string;
  text: string;
}

const urls = shared('scriptUrls', () => new Map<string, string>());
atStart(() => urls.has(page.file()) || urls.set(page.file(), pageUrl));

export const urlOfScript = (name: string): string => urls.get(name) ?? name;

/** Gives undefined if it is no URL. */
export function resolveUrl(text: string, base = thisWindow.baseUrl()): string | undefined {
  return require<typeof import('./resolve_href')>('./resolve_href').resolveHref(text, base);
}

export const noteScript = ({ name, url }: Resource): void => void urls.set(name, url);

function readFile(url: string, name: string, isUtf8 = false): Resource | undefined {
  const text = page.readText(name);
  if (text === undefined) return undefined;
  urls.set(name, url);
  const isPlain = isUtf8 || !/[^\0-\x7f]|charset\s*=(?!\s*["']?utf-8)/i.test(text);
  const charset = () => require<typeof import('./charset')>('./charset');
  return {
    url,
    name,
    text: isPlain ? text.replace(/^\ufeff/, '') : charset().decoded(text, name, name === page.file()),
  };
}

function unescapeRun(run: string): string {
  const bytes = Uint8Array.from(run.slice(1).split('%'), (pair) => parseInt(pair, 16));
  return binding('bytes').readUtf8(bytes, 0, bytes.length) as string;
}

const unescaped = (text: string): string => text.replace(/(?:%[\da-f]{2})+/gi, unescapeRun);

const resourceOf = (url: string, content?: { bytes: Uint8Array }): Resource | undefined =>
  content && { url, name: url, text: require<typeof import('./fetch/bytes')>('./fetch/bytes').utf8Text(content.bytes) };

const readData = (url: string) =>
  resourceOf(url, require<typeof import('./fetch/fetching')>('./fetch/fetching').readDataUrl(url));

const readObject = (url: string) =>
  resourceOf(url, require<typeof import('../net/object_urls')>('../net/object_urls').objectAt(url));

function routeOf(url: string) {
  const [, scheme, host, port, target] = /^(https?):\/\/([^/:]+)(?::(\d+))?([^#]*)/.exec(url) ?? [];
  if (url.startsWith(`${origin}/`)) return page.route('', 0, target);
  return host ? page.route(host, Number(port ?? (scheme === 'http' ? 80 : 443)), target) : undefined;
}

export const latencyOf = (url: string): number => routeOf(url)?.[0] ?? 0;

/** Whether it is known what the URL gives. */
export const isServed = (url: string): boolean =>
  /^(data|blob):/.test(url) || url.startsWith(`${origin}/`) || !!routeOf(url);

/** What an absolute URL serves, at once; undefined if there is no such file. */
export function readResource(url: string, isUtf8 = false): Resource | undefined {
  if (url.startsWith('data:')) return readData(url);
  if (url.startsWith('blob:')) return readObject(url);
  if (url === pageUrl && page.steps()) return readProgram();
  if (url.startsWith('node:')) binding('realm').refuse(`${url} is Node's, and a browser lacks it; try --runtime node`);
  if (!isServed(url)) refuse(`loading ${url}, which world.network does not have,`);
  const route = routeOf(url);
  if (route) return route[1] === undefined ? undefined : { url, name: url, text: route[1] };
  return readServedFile(url, isUtf8);
}

/** The site's root is not known, so a path that is not in the page's folder is tried in each folder above it. */
export function readServedFile(url: string, isUtf8 = true): Resource | undefined {
  const path = unescaped(url.slice(origin.length).replace(/[?#][^]*/, ''));
  if (path.includes('/../')) return undefined;
  for (let folder = page.file(); folder;) {
    folder = folder.slice(0, folder.lastIndexOf('/'));
    const found = readFile(url, folder + path, isUtf8);
    if (found) return found;
  }
}

/** A page has no `require`, so the steps that are no call of the web's come from a global. */
function withOwnSteps(source: string): string {
  const pool = () => binding('realm').refuse('a browser has no thread pool; try --runtime node');
  Reflect.defineProperty(globalThis, Symbol.for('loopsim:steps'), { value: { block: binding('run').block, pool } });
  return source.replace(/^\w+ (\{.*\}) .*'loopsim:steps'.*/, "const $1 = self[Symbol.for('loopsim:steps')];");
}

/** The file that is being run, or a scenario's steps. */
export function readProgram(): Resource & { kind: 'html' | 'classic' | 'module' } {
  const name = page.file();
  const steps = page.steps();
  if (steps) {
    binding('realm').nameStepsScript(name);
    return { url: pageUrl, name, text: withOwnSteps(steps[0]), kind: steps[1] };
  }
  const kind = /\.html?$/i.test(name) ? 'html' : name.endsWith('.mjs') ? 'module' : 'classic';
  return { ...(readFile(pageUrl, name) ?? binding('realm').refuse(`${name} cannot be read`)), kind };
}
