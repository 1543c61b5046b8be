// Whether a virtual run has to compute a key. It takes the same virtual time either way.
import { decode, latin1 } from '../buffer/codecs';

/** As in sim/node/bindings/crypto_jobs.cpp. */
const Demand = { fresh: 0, repeated: 1, unread: 2 };

const { apply } = Reflect;
const { toString } = Function.prototype;

// Up to two plain parameters, and the body. Defaults, patterns, rest parameters and comments do not match.
const plainFunction =
  /^(?:async\b\s*)?(?:[\w$]+\s*=>|(?:function\b\s*[\w$]*\s*)?\(\s*(?:[\w$]+\s*(?:,\s*([\w$]+)\s*)?)?\)\s*(?:=>|\{))([^]*)$/;

/** True only if the function's text shows that it cannot reach its second argument. */
function ignoresResult(callback: Callback): boolean {
  const match = plainFunction.exec(apply(toString, callback, []));
  if (!match) return false;
  const [, result, body] = match;
  if (/\b(?:arguments|eval)\b|\[native code\]|\\u/.test(body)) return false;
  return result === undefined || !body.split(/[^\w$]+/).includes(result);
}

const computed = new Set<string>();
const mostRemembered = 10_000;

export function demandFor(
  callback: Callback | undefined,
  settings: string,
  password: Uint8Array,
  salt: Uint8Array,
): number {
  if (callback && ignoresResult(callback)) return Demand.unread;
  const identity = `${settings} ${salt.length} ${decode(salt, latin1)}${decode(password, latin1)}`;
  if (computed.has(identity)) return Demand.repeated;
  if (computed.size < mostRemembered) computed.add(identity);
  return Demand.fresh;
}
