// The embedded V8 is Node 24's. Other releases have fewer built-ins, or more.

import surface from '../surface/language.json';
import { remember } from './intrinsics';
import { addStandIn, eachMember } from './surface';

type Members = Record<string, unknown>;

export function matchRelease(): void {
  const roots: Members = Object.create(globalThis, { TypedArray: { value: Object.getPrototypeOf(Int8Array) } });
  const owners = Object.keys(surface).map(
    (path) => [path, path.split('.').reduce((holder, name) => holder?.[name] as Members, roots)] as const,
  );
  for (const [path, owner] of owners) {
    eachMember(surface, path, (name, kind) => {
      if (kind) return void (name in owner || addStandIn(owner, name, `${path}.${name}`, kind, false));
      remember(owner, name);
      Reflect.deleteProperty(owner, name);
    });
  }
}
