// Loading a module and all that it imports. Programs can see how long this takes, in microtask turns and, on older
// releases, in trips through the thread pool; each `await` here stands for a turn that Node spends.

import { fileHrefToPath } from '../file_url';
import { profile } from '../profile';
import { allOf, resolved, then } from '../promises';
import { builtinUrl } from './builtins';
import { createRecord, type Request, requestsOf } from './records';
import { declaredFormat } from './sources';

const modules = binding('modules');
const { importTurns } = profile;

/** One module on its way from a URL to being linked. */
export interface Job {
  url: string;
  create: () => number;
  module?: number;
  dependencies?: Job[];
  /** Only where modules load step by step. */
  loading?: Promise<void>;
  linking?: Promise<Job[]>;
  instantiation?: Promise<void>;
}

/** Finds a module's URL. It is called only when the loader gets that far. */
export type Locate = () => Pick<Job, 'url'> & { type?: string; create?: () => number };

const jobs = new Map<string, Job>();

function jobFor(locate: Locate): Job {
  const { url, type, create = () => createRecord(url, type) } = locate();
  const key = `${type} ${url}`;
  const job = jobs.get(key) ?? { url, create };
  jobs.set(key, job);
  return job;
}

export function locator({ specifier, type }: Request, importer: string): Locate {
  return () => {
    const builtin = builtinUrl(specifier);
    if (builtin) return { url: builtin, type };
    const path = importer.startsWith('file:') ? fileHrefToPath(importer) : importer;
    return { url: require<typeof import('./resolve')>('./resolve').resolveImport(specifier, path), type };
  };
}

export const moduleOf = (job: Job): number => (job.module ??= job.create());

/** The whole graph in one go, as `require` always loads it and `import` does since Node 24. */
export function loadAtOnce(locate: Locate): Job {
  const job = jobFor(locate);
  if (job.dependencies) return job;
  const module = moduleOf(job);
  job.dependencies = []; // Ends a cycle.
  try {
    job.dependencies = requestsOf(module).map((request) => {
      const dependency = loadAtOnce(locator(request, job.url));
      modules.link(module, request.specifier, moduleOf(dependency));
      return dependency;
    });
  } catch (error) {
    job.dependencies = undefined;
    throw error;
  }
  return job;
}

function isReadOnThePool(url: string): boolean {
  if (!profile.readsModulesOnThePool || !url.startsWith('file:')) return false;
  return profile.readsCommonJsOnThePool || declaredFormat(fileHrefToPath(url)) !== 'commonjs';
}

async function load(job: Job): Promise<void> {
  if (isReadOnThePool(job.url)) {
    const { queueTrips } = require<typeof import('../pool')>('../pool');
    const openStatReadClose = 4;
    await new Promise<void>((done) => queueTrips(openStatReadClose, 'FSReqPromise', done));
  }
  for (let turn = 0; turn < importTurns.loading; turn++) await undefined;
  moduleOf(job);
}

async function link(job: Job): Promise<Job[]> {
  await job.loading;
  const requests = requestsOf(moduleOf(job));
  const found: Job[] = [];
  const loads = requests.map((request, index) =>
    then(beginLoading(locator(request, job.url)), (dependency) => (found[index] = dependency).loading),
  );
  await allOf(loads);
  requests.forEach(({ specifier }, index) => modules.link(moduleOf(job), specifier, moduleOf(found[index])));
  return (job.dependencies = found);
}

export async function beginLoading(locate: Locate): Promise<Job> {
  if (profile.linksModulesAtOnce) return loadAtOnce(locate);
  for (let turn = 0; turn < importTurns.beforeResolving; turn++) await undefined;
  const target = locate();
  for (let turn = 0; turn < importTurns.afterResolving; turn++) await undefined;
  const job = jobFor(() => target);
  if (!job.loading) {
    if (!profile.readsModulesOnThePool) moduleOf(job);
    job.loading = load(job);
    job.linking = link(job);
    then(job.linking, undefined, () => []); // Whoever needs the module hears of it.
  }
  return job;
}

// Two turns for each level of imports, counted along the way by which a module is first reached.
async function visit(job: Job, seen: Set<Job>): Promise<unknown> {
  if (seen.has(job)) return undefined;
  seen.add(job);
  const below = job.linking ? await job.linking : (job.dependencies ?? []);
  return allOf(below.map((dependency) => visit(dependency, seen)));
}

export async function instantiate(root: Job): Promise<void> {
  const graph = new Set<Job>();
  await visit(root, graph);
  try {
    modules.instantiate(moduleOf(root));
  } catch (error) {
    for (let turn = 0; turn < importTurns.explainingMissingExport; turn++) await undefined;
    throw error;
  }
  for (const job of graph) job.instantiation = resolved();
}
