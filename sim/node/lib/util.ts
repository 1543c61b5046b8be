import type { AbortSignal } from './internal/abort';
import { invalidArgType } from './internal/errors';
import { formatList, loadInspect } from './internal/format';
import { resolved } from './internal/promises';
import { profile } from './internal/profile';
import { conform, defineLazy } from './internal/surface';
import { callbackify, promisify } from './internal/util/callbacks';

function inherits(child: Callback, parent: Callback): void {
  if (child === undefined || child === null) throw invalidArgType('ctor', 'of type function', child);
  if (parent === undefined || parent === null) throw invalidArgType('superCtor', 'of type function', parent);
  if (parent.prototype === undefined) throw invalidArgType('superCtor.prototype', 'of type object', undefined);
  Object.defineProperty(child, 'super_', {
    value: parent,
    writable: true,
    configurable: true,
    enumerable: profile.superIsEnumerable,
  });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** Async, and returning a promise either way, because Node's takes those turns. */
async function aborted(signal: AbortSignal, resource: unknown): Promise<unknown> {
  require<typeof import('./internal/abort')>('./internal/abort').requireSignal(signal);
  if (Object(resource) !== resource) throw invalidArgType('resource', 'of type object', resource);
  if (signal.aborted) return resolved();
  const { listen } = require<typeof import('./internal/events/sources')>('./internal/events/sources');
  return new Promise((resolve) => listen(signal, 'abort', resolve, 'once'));
}

const loneSurrogates = /[\ud800-\udfff]/gu;

const util = {
  aborted,
  callbackify,
  inherits,
  promisify,
  format: (...args: unknown[]) => formatList(args),
  toUSVString: (value: unknown) => `${value}`.replace(loneSurrogates, '\ufffd'),
};

/** Most programs want only `promisify` or `inherits`, so the rest is loaded when it is first read. */
function defineLazily(names: string[], load: () => object): void {
  for (const name of names) defineLazy(util, name, () => Reflect.get(load(), name));
}

const legacyTests =
  'Array Boolean Buffer Date Error Function Null NullOrUndefined Number Object Primitive RegExp String Symbol Undefined';

defineLazily(['inspect', 'formatWithOptions', 'stripVTControlCharacters'], loadInspect);
defineLazily(['types'], () => ({
  types: conform(require<typeof import('./util/types')>('./util/types').default, 'util.types'),
}));
defineLazily(['deprecate'], () => require('./internal/util/deprecate'));
defineLazily(['debuglog'], () => require('./internal/util/debuglog'));
defineLazily(['getCallSites'], () => require('./internal/util/call_sites'));
defineLazily(['styleText'], () => require('./internal/util/style_text'));
defineLazily(['parseArgs'], () => require('./internal/util/parse_args'));
defineLazily(['isDeepStrictEqual'], () => require('./internal/deep_equal'));
defineLazily(['TextDecoder', 'TextEncoder'], () => require('./internal/encoding'));
defineLazily(
  ['_extend', ...legacyTests.split(' ').map((type) => `is${type}`)],
  () => require<typeof import('./internal/util/legacy')>('./internal/util/legacy').legacy,
);

export default util;
