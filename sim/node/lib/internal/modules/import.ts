// The three ways into an ES module: as the entry, by `import()`, and by `require()`.

import process from '../../process';
import { codedError } from '../errors';
import { state } from '../exit';
import { pathToFileHref } from '../file_url';
import { profile } from '../profile';
import { delayed, then } from '../promises';
import { beginLoading, instantiate, type Job, loadAtOnce, type Locate, locator, moduleOf } from './graph';
import { markEntry, sourceRecord, toRequest } from './records';

const modules = binding('modules');

function explainMissingCommonJs(error: unknown): void {
  if (
    !(error instanceof ReferenceError) ||
    !/^(require|module|exports|__filename|__dirname) is not defined$/.test(error.message)
  )
    return;
  error.message += ` in ES module scope${error.message.startsWith('require') ? ', you can use import instead' : ''}`;
}

async function evaluate(job: Job): Promise<void> {
  await (job.instantiation ??= instantiate(job));
  try {
    await modules.evaluate(moduleOf(job));
  } catch (error) {
    explainMissingCommonJs(error);
    throw error;
  }
}

async function loadAndEvaluate(locate: Locate): Promise<Job> {
  const job = await beginLoading(locate);
  await evaluate(job);
  return job;
}

const importModule = (locate: Locate): Promise<Job> => delayed(loadAndEvaluate(locate), profile.importTurns.settling);

/** @param source stands in for the file's content */
export function importEntry(path: string, source?: string, url = pathToFileHref(path)): void {
  markEntry(url);
  if (source !== undefined && binding('process').steps()) binding('realm').nameStepsScript(url);
  state.entryIsPending = true;
  const onSettled = (): void => void (state.entryIsPending = false);
  const create = source === undefined ? undefined : () => sourceRecord(url, source);
  then(
    importModule(() => ({ url, create })),
    onSettled,
    (error) => {
      onSettled();
      require<typeof import('../uncaught')>('../uncaught').handleUncaught(error, 'unhandledRejection');
    },
  );
}

export function importDynamically(
  referrer: string | undefined,
  specifier: string,
  attributes: string[],
): Promise<unknown> {
  const name = referrer ?? process.argv[1];
  const importer = name === '[stdin]' || name === '-' ? `${binding('process').directory()}/[stdin]` : name;
  const imported = importModule(() => locator(toRequest(specifier, attributes), importer)());
  return then(delayed(imported, 1), (job) => modules.namespace(moduleOf(job)));
}

// Code that was compiled to CommonJS looks for `__esModule` to tell a default export from `module.exports`.
function withEsModuleFlag(module: number, url: string): object {
  const text = "export * from 'inner'; export { default } from 'inner'; export const __esModule = true;";
  const facade = sourceRecord(`${url}#required`, text);
  modules.link(facade, 'inner', module);
  modules.instantiate(facade);
  modules.evaluate(facade);
  return modules.namespace(facade);
}

export function requireModule(path: string): unknown {
  const url = pathToFileHref(path);
  const module = moduleOf(loadAtOnce(() => ({ url })));
  if (modules.status(module) === 'running') {
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${path} in a cycle.`);
  }
  modules.instantiate(module);
  if (modules.isAsync(module)) {
    const text = 'require() cannot be used on an ESM graph with top-level await. Use import() instead.';
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', text);
  }
  then(modules.evaluate(module), undefined, () => {});
  if (modules.status(module) === 'failed') throw modules.failure(module);
  const namespace = modules.namespace(module);
  if ('module.exports' in namespace) return namespace['module.exports'];
  return 'default' in namespace && !('__esModule' in namespace) ? withEsModuleFlag(module, url) : namespace;
}
