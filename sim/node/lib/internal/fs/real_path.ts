// fs.realpath and fs.realpathSync, which look at one name at a time. The promise and `native` forms are one call.

import { encoded, paths, toOptions, toPath, withoutUrl } from './arguments';
import * as calls from './calls';
import { toStats } from './stats';
import { mapped, type Steps, tick } from './steps';

function* resolveLinks(start: string): Steps<string> {
  const { dirname, resolve } = paths();
  const plain = new Set<string>();
  const targets = new Map<string, string>();
  let path = resolve(start);
  for (let end = 0; ;) {
    yield tick;
    if (end >= path.length || path === '/') return path;
    end = `${path}/`.indexOf('/', end + 1);
    const prefix = path.slice(0, end);
    if (plain.has(prefix)) continue;
    const stats = toStats(yield* calls.status(prefix, false));
    if (!stats.isSymbolicLink()) {
      plain.add(prefix);
      continue;
    }
    const link = `${stats.dev} ${stats.ino}`;
    if (!targets.has(link)) {
      yield* calls.status(prefix);
      targets.set(link, yield* calls.readLink(prefix));
    }
    path = resolve(dirname(prefix), targets.get(link), path.slice(end + 1));
    end = 0;
  }
}

export function realpath(given: unknown, settings: unknown = null): Steps<unknown> {
  const options = toOptions(settings);
  return mapped(resolveLinks(toPath(`${withoutUrl(given)}`)), (path) => encoded(path, options));
}

export function nativeRealpath(given: unknown, settings: unknown = null): Steps<unknown> {
  const [options, path] = [toOptions(settings), toPath(given)];
  return mapped(calls.call(['realpath', path], 'realPath', path), (real) => encoded(real, options));
}
