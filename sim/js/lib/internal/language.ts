// Makes V8's own built-ins deterministic, and keeps them on the virtual clock.

import { chargeBuiltins, replacements } from './builtin_work';
import { atStart } from './loader';
import { refuse } from './refuse';
import { addMeasures } from './sized_work';
import { defineValue } from './surface';

const native = binding('run');

/** The new methods pass for native ones. */
export function replace(owner: object, methods: Record<string, Callback>): void {
  for (const name of Object.keys(methods)) {
    replacements.set(methods[name], name);
    defineValue(owner, name, methods[name], false);
  }
}

// From before they count steps.
const { includes } = String.prototype;
const { exec } = RegExp.prototype;
const { apply } = Reflect;

/** Is given each of the program's files before it runs. */
export function prepareFor(source: string): string {
  const namesStatics = /\bRegExp(?:\.(?:\$|last[MP]|(?:left|right)Context|input)|\[)|\}\s*=\s*RegExp\s*[;,\n]/;
  if (apply(includes, source, ['RegExp']) && apply(exec, namesStatics, [source])) require('./regexp_statics');
  return source;
}

function hideCounters(): void {
  const { toString } = Function.prototype;
  replace(Function.prototype, {
    toString(this: Callback) {
      if (replacements.has(this)) return `function ${replacements.get(this)}() { [native code] }`;
      return require<typeof import('./counters')>('./counters').withoutCounters(toString.call(this));
    },
  });
}

// Chris Doty-Humphrey's sfc32. V8's own generator can be seeded only once in a process.
function seedRandom(): void {
  const state = Int32Array.of(0, 0, 0, 1);
  const next = (): number => {
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result;
  };
  atStart(() => {
    state[1] = native.seed();
    for (let round = 0; round < 15; round++) next();
  });
  replace(Math, { random: () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53 });
}

function virtualiseAtomics(): void {
  const atomics = () => require<typeof import('./atomics')>('./atomics');
  const { wait, waitAsync, notify } = Atomics as unknown as Record<string, Callback>;
  replace(Atomics, {
    wait: (array, index, value, timeout) => atomics().wait(wait, array, index, value, timeout),
    waitAsync: (array, index, value, timeout) => atomics().waitAsync(waitAsync, array, index, value, timeout),
    notify: (array, index, count) => atomics().notify(notify, array, index, count),
  });
  for (const name of ['add', 'and', 'compareExchange', 'exchange', 'load', 'or', 'store', 'sub', 'xor'] as const) {
    const operate = Atomics[name] as Callback;
    replace(Atomics, {
      [name](array: unknown, index: unknown, ...values: unknown[]) {
        const native = binding('atomics');
        const isProbed = native.beginOperation(array, index);
        const result = operate(array, index, values[0], values[1]);
        if (isProbed) native.endOperation();
        return result;
      },
    });
    Object.defineProperty(Atomics[name], 'length', { value: operate.length });
  }
}

type Wasm = Record<'Module' | 'Instance', new (...args: object[]) => { exports: object }>;
let Module: Wasm['Module'];
let Instance: Wasm['Instance'];

/** For the library's own use. Gives the module's exports. */
export const instantiateWasm = (code: Uint8Array, imports: object): object =>
  new Instance(new Module(code), imports).exports;

// Its compilers answer through V8's own task queue, and its code counts no steps.
function refuseWebAssembly(): void {
  const { WebAssembly } = globalThis as unknown as { WebAssembly: Wasm };
  ({ Module, Instance } = WebAssembly);
  for (const name of ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming', 'Instance']) {
    defineValue(
      WebAssembly,
      name,
      function () {
        refuse(`WebAssembly.${name}`);
      },
      false,
    );
  }
}

// V8 leaves these out of a snapshot, and adds them to each context that it restores.
const lateGlobals = [
  'SuppressedError',
  'DisposableStack',
  'AsyncDisposableStack',
  'Float16Array',
  'SharedArrayBuffer',
  'WebAssembly',
];

/** `install` finds all of V8's globals there, and may delete some. The rest end up alike with a snapshot or without. */
export function withLateGlobals(install: () => void): void {
  const originals = lateGlobals.map((name) => Reflect.getOwnPropertyDescriptor(globalThis, name));
  for (const name of lateGlobals) defineValue(globalThis, name, undefined);
  let areKept: boolean[] = [];
  atStart(() =>
    lateGlobals.forEach((name, index) => {
      const original = originals[index];
      if (!areKept[index]) Reflect.deleteProperty(globalThis, name);
      else if (original) Reflect.defineProperty(globalThis, name, original);
    }),
  );
  install();
  areKept = lateGlobals.map((name) => name in globalThis);
  for (const name of lateGlobals) Reflect.deleteProperty(globalThis, name);
}

export function adaptLanguage(): void {
  hideCounters();
  chargeBuiltins();
  addMeasures();
  atStart(() => {
    if (__steps.decisions) require<typeof import('./decisions')>('./decisions').watchDecisions(__steps.decisions);
    if (__steps.watchesElements) require<typeof import('./shared_elements')>('./shared_elements').watchSharedElements();
  });
  seedRandom();
  virtualiseAtomics();
  atStart(refuseWebAssembly);
}
