// This window's module map, and module scripts: https://html.spec.whatwg.org/#fetch-a-module-script-tree
import { shared, thisWindow } from './agent';
import { call, reportException } from './callbacks';
import { describeNext } from './tracing';
import { resolveSpecifier } from './import_map';
import { then } from './promises';
import { refuse } from './refuse';
import { latencyOf, readResource, type Resource, urlOfScript } from './resources';
import { placed, type ScriptSource } from './scripts';
import { queueFromOutside, queueTask } from './tasks';

const modules = binding('modules');
const realm = binding('realm');

/** A module, or why it could not be parsed. */
export interface ModuleScript {
  url: string;
  record?: number;
  /** Set if it, or anything that it imports, cannot be parsed or linked. */
  failure?: { error: unknown; place: Place };
  imports: { specifier: string; url: string; type?: string }[];
}

/** Null if a file of the graph is missing. */
type Done = (script: ModuleScript | null) => void;

/** A list while the file is on its way. */
const moduleMap = new Map<string, ModuleScript | null | Done[]>();

const keyOf = (url: string, type?: string) => `${type} ${url}`;

const { urls, jsonValues } = shared('modules', () => {
  const known = { urls: new Map<number, string>(), jsonValues: new Map<number, unknown>() };
  realm.setHooks({
    evaluateSynthetic: (record) => modules.setExport(record, 'default', known.jsonValues.get(record)),
    fillImportMeta(record, meta) {
      const url = known.urls.get(record) ?? '';
      Object.assign(meta, { url, resolve: (specifier: unknown) => resolveSpecifier(`${specifier}`, url) });
    },
  });
  return known;
});

function typeIn(attributes: string[]): string | undefined {
  if (attributes.length === 0) return undefined;
  const [key, value] = attributes;
  return attributes.length === 2 && key === 'type' && value === 'json'
    ? value
    : refuse(`the import attribute ${key}: ${value}`);
}

function parse(source: ScriptSource, url: string, type?: string): ModuleScript {
  try {
    const record = type ? modules.createSynthetic(url, ['default']) : modules.compileModule(...placed(source));
    urls.set(record, url);
    if (type) jsonValues.set(record, JSON.parse(source.text));
    const imports = (type ? [] : modules.requests(record)).map(([specifier, ...attributes]) => ({
      specifier,
      url: resolveSpecifier(specifier, url),
      type: typeIn(attributes),
    }));
    return { url, record, imports };
  } catch (error) {
    return { url, imports: [], failure: { error, place: realm.placeOfError(error) } };
  }
}

function fetchOne(url: string, type: string | undefined, done: Done, headStartMs = 0): void {
  const key = keyOf(url, type);
  const known = moduleMap.get(key);
  if (Array.isArray(known)) return void known.push(done);
  if (known !== undefined) return void queueTask('networking', () => done(known));
  const waiting = [done];
  moduleMap.set(key, waiting);
  const arrive = () => {
    const resource = readResource(url, true);
    if (!resource) binding('page').print(2, `Failed to load resource: ${url} was not found\n`);
    const script = resource ? parse(resource, url, type) : null;
    moduleMap.set(key, script);
    for (const each of waiting) each(script);
  };
  describeNext?.(`load ${url}`);
  if (url.startsWith('data:')) queueTask('networking', arrive);
  else queueFromOutside('networking', arrive, 'resourceLoad', latencyOf(url) - headStartMs);
}

/** Starts on a file that the page's markup names, ahead of its parser. */
export const preloadModule = (url: string, headStartMs: number): void =>
  fetchOne(url, undefined, () => {}, headStartMs);

function fetchImports(root: ModuleScript, done: Done): void {
  const seen = new Set([root]);
  let [left, isWhole] = [1, true];
  const visit = (script: ModuleScript) => {
    root.failure ??= script.failure;
    left += script.imports.length;
    for (const { specifier, url, type } of script.imports) {
      fetchOne(url, type, (imported) => {
        isWhole &&= imported !== null;
        if (imported?.record !== undefined) modules.link(script.record as number, specifier, imported.record);
        if (!imported || seen.has(imported)) return finishOne();
        seen.add(imported);
        visit(imported);
      });
    }
    finishOne();
  };
  const finishOne = () => void (--left === 0 && done(isWhole ? root : null));
  visit(root);
}

/** `done` is called in a later task. */
export function fetchModuleScript(url: string, done: Done, type?: string): void {
  fetchOne(url, type, (script) => (script ? fetchImports(script, done) : done(null)));
}

/** `done` is called at once if the script imports nothing. */
export function fetchInlineModuleScript(source: ScriptSource, done: Done): void {
  fetchImports(parse(source, thisWindow.baseUrl()), done);
}

/** For a worker's own script, which has come already. */
export function fetchWorkerModuleScript(resource: Resource, done: Done): void {
  const script = parse(resource, resource.url);
  moduleMap.set(keyOf(resource.url), script);
  fetchImports(script, done);
}

function evaluate({ record, failure }: ModuleScript): Promise<void> {
  if (failure) throw failure.error;
  if (modules.status(record as number) === 'new') modules.instantiate(record as number);
  return modules.evaluate(record as number);
}

/** Reports what it throws, and runs the microtasks if it leaves the stack empty. */
export function runModuleScript(script: ModuleScript): void {
  const run = () => then(evaluate(script), undefined, (error) => reportException(error));
  call(run, undefined, [], (error) => reportException(error, script.failure?.place));
}

/** `import()` */
export function importDynamically(referrer: string | undefined, specifier: string, attributes: string[]) {
  return new Promise((resolve, reject) => {
    const isInline = !referrer || referrer === binding('page').file();
    const url = resolveSpecifier(specifier, isInline ? thisWindow.baseUrl() : urlOfScript(referrer), true);
    const settle: Done = (script) => {
      if (!script) return reject(new TypeError(`Failed to fetch dynamically imported module: ${url}`));
      const run = () => then(evaluate(script), () => resolve(modules.namespace(script.record as number)), reject);
      call(run, undefined, [], reject);
    };
    fetchModuleScript(url, settle, typeIn(attributes));
  });
}
