// The embedded V8 is Node 24's. Other releases have fewer built-ins, or more.

import surface from '../surface/language.json';
import { wrapLoading } from './loader';
import { addStandIn, eachMember } from './surface';

type Members = Record<string, unknown>;

interface Removed {
  owner: object;
  name: string;
  descriptor: PropertyDescriptor;
}

// The library, and the packages in it, may keep hold of newer built-ins while they load.
function restoreWhileLoading(removed: Removed[]): void {
  let depth = 0;
  wrapLoading((load) => {
    const lent = depth++ > 0 ? [] : removed.filter(({ owner, name }) => !Object.getOwnPropertyDescriptor(owner, name));
    for (const { owner, name, descriptor } of lent) Reflect.defineProperty(owner, name, descriptor);
    try {
      load();
    } finally {
      depth--;
      for (const { owner, name } of lent) Reflect.deleteProperty(owner, name);
    }
  });
}

export function matchRelease(): void {
  const removed: Removed[] = [];
  const roots: Members = Object.create(globalThis, { TypedArray: { value: Object.getPrototypeOf(Int8Array) } });
  for (const path of Object.keys(surface)) {
    const owner = path.split('.').reduce((holder, name) => holder?.[name] as Members, roots);
    if (!owner) continue;
    eachMember(surface, path, (name, kind) => {
      const descriptor = Object.getOwnPropertyDescriptor(owner, name);
      if (!kind && descriptor?.configurable) removed.push({ owner, name, descriptor });
      if (kind && !(name in owner)) addStandIn(owner, name, `${path}.${name}`, kind, false);
    });
  }
  for (const { owner, name } of removed) Reflect.deleteProperty(owner, name);
  restoreWhileLoading(removed);
}
