// `process.allowedNodeEnvironmentFlags`, by which packages tell what a release can do.
import surface from '../surface/flags.json';
import { eachMember, withOnly } from './surface';

const flags = new Set<string>();
eachMember(surface, 'flags', (flag, kind) => kind && flags.add(flag).add(flag.replace(/^--?/, '')));

const has = (flag: unknown): boolean =>
  typeof flag === 'string' && flags.has(flag.replace(/_/g, '-').replace(/^(-[^=]*)=.*/, '$1'));

export const allowedFlags = withOnly({ __proto__: Set.prototype, has }, 'process.allowedNodeEnvironmentFlags');
