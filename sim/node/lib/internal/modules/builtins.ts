// Node's own modules: ours where the library has one, otherwise a stand-in that refuses to be used.

import surface from '../../surface/boot.json';
import { loadUnit } from '../loader';
import { profile } from '../profile';
import { conform, eachMember, standIn } from '../surface';

let kinds: Map<string, 'function' | 'object' | 'value'> | undefined;

/** The names that this release has. Some exist only with the `node:` prefix, and are listed with it. */
export function builtinKinds(): NonNullable<typeof kinds> {
  if (!kinds) {
    const found = new Map();
    eachMember(surface, 'modules', (name, kind) => kind && found.set(name, kind));
    kinds = found; // Only now, as the stack may overflow half way.
  }
  return kinds;
}

const stepsModule = 'loopsim:steps';

export function builtinId(specifier: string): string | undefined {
  if (specifier === stepsModule) return binding('process').steps() && specifier;
  return [specifier, specifier.replace(/^node:/, '')].find((id) => builtinKinds().has(id));
}

/** The name with its scheme, as `import` knows it. */
export function builtinUrl(specifier: string): string | undefined {
  const id = builtinId(specifier);
  return id === undefined || id.includes(':') ? id : `node:${id}`;
}

const aliases: Record<string, string | undefined> = { sys: 'util', [stepsModule]: 'internal/steps' };
if (profile.streamsAreFirstGeneration) aliases.stream = 'internal/stream/first';
const loaded = new Map<string, unknown>();

function create(id: string): unknown {
  const own = loadUnit<{ default: object }>(aliases[id] ?? id);
  if (!own) return standIn(id, builtinKinds().get(id) ?? 'object');
  // The table lists a primary's members, which a worker lacks.
  const isPartial = id === 'cluster' && binding('workers').isForked();
  return id === stepsModule || isPartial ? own.default : conform(own.default, id);
}

/** Gives undefined if there is no such module. */
export function loadBuiltin(specifier: string): unknown {
  const id = builtinId(specifier);
  if (id === undefined) return undefined;
  if (!loaded.has(id)) loaded.set(id, create(id));
  return loaded.get(id);
}
