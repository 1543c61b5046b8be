// node-inspect-extracted names each built-in that it uses, as in `MapPrototypeGetSize`. Its own table of them copies
// every method of the language, which takes milliseconds; this one looks up only the names that are asked for.

/* eslint-disable @typescript-eslint/no-explicit-any -- built-ins are reached by name */
const { bind, call } = Function.prototype;
const uncurryThis = bind.bind(call) as (method: unknown) => Callback;
const { push } = Array.prototype;
const TypedArray = Object.getPrototypeOf(Uint8Array);

/** Inspect treats as built in whatever it finds on the global object, which in Node it reads before Buffer is there. */
const languageGlobals: Record<string, null> = {};
for (const name of `Object Function Array Number Boolean String Symbol BigInt Date Promise RegExp Error AggregateError
  EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer DataView Map Set WeakMap WeakSet WeakRef
  FinalizationRegistry Iterator Uint8Array Uint8ClampedArray Uint16Array Uint32Array Int8Array Int16Array Int32Array
  Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/)) {
  languageGlobals[name] = null;
}

const irregular: Record<string, unknown> = {
  globalThis: languageGlobals,
  uncurryThis,
  SafeMap: Map,
  SafeSet: Set,
  SafeWeakMap: WeakMap,
  SafeStringIterator: String,
  ArrayPrototypePushApply: (array: unknown[], items: unknown[]) => push.apply(array, items),
  internalBinding: () => ({ hasIntl: false }),
};

const owners =
  /^(AggregateError|ArrayBuffer|BigInt|DataView|RangeError|RegExp|TypeError|TypedArray|Uint8Array|Weak(?:Map|Set)|JSON|[A-Z][a-z]+)(Prototype)?(.*)$/;

const lowerFirst = (word: string) => word[0].toLowerCase() + word.slice(1);
const keyOf = (word: string): PropertyKey =>
  word.startsWith('Symbol') ? (Symbol as any)[lowerFirst(word.slice('Symbol'.length))] : lowerFirst(word);

function lookUp(name: string): unknown {
  if (name in irregular) return irregular[name];
  const [, ownerName, onPrototype, member] = owners.exec(name) ?? [];
  const owner = ownerName === 'TypedArray' ? TypedArray : (globalThis as any)[ownerName];
  const holder = onPrototype ? owner.prototype : owner;
  if (!member) return holder;
  if (!onPrototype) return holder[keyOf(member)];
  const getter =
    member.startsWith('Get') && Object.getOwnPropertyDescriptor(holder, keyOf(member.slice('Get'.length)))?.get;
  return uncurryThis(getter || holder[keyOf(member)]);
}

export const primordials = new Proxy({}, { get: (_, name: string) => lookUp(name) });
