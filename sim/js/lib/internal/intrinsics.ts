// The library shares the language's built-ins with the program, which may replace them (with a Promise of its own, say),
// and with the profile, which removes the newer ones. So while a file of the library loads, the originals are put back.
// Each file keeps the globals that it names (tools/compile/bundle.mjs), and may keep methods too.

import { wrapLoading } from './loader';

interface Member {
  owner: object;
  name: PropertyKey;
  /** Undefined if there is no such member. */
  descriptor?: PropertyDescriptor;
}

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const originals: Member[] = [];

export function remember(owner: object, name: PropertyKey): void {
  const descriptor = getOwnPropertyDescriptor(owner, name);
  if (descriptor?.configurable !== false) originals[originals.length] = { owner, name, descriptor };
}

// Plain loops, here and below: the array methods and iterators are among what may have been replaced.
function swap(members: Member[]): Member[] {
  const displaced: Member[] = [];
  for (let index = members.length - 1; index >= 0; index--) {
    const { owner, name, descriptor } = members[index];
    const current = getOwnPropertyDescriptor(owner, name);
    if (current && descriptor ? current.value === descriptor.value : current === descriptor) continue;
    displaced[displaced.length] = { owner, name, descriptor: current };
    if (descriptor) defineProperty(owner, name, { __proto__: null, ...descriptor } as PropertyDescriptor);
    else deleteProperty(owner, name);
  }
  return displaced;
}

export function protectLibrary(): void {
  // The same globals that tools/compile/bundle.mjs has each file keep.
  for (const name of 'Promise Object Function Array Map Set Date Error JSON Math Symbol WeakMap WeakSet'.split(' ')) {
    remember(globalThis, name);
  }
  for (const owner of [Promise, Promise.prototype, Function.prototype, Array.prototype]) {
    for (const name of ownKeys(owner)) remember(owner, name);
  }
  for (const name of ['assign', 'create', 'is', 'keys']) remember(Object, name);
  for (const name of ['get', 'set', 'value']) remember(Object.prototype, name); // Every descriptor would inherit these.

  let isLoading = false;
  wrapLoading((load) => {
    if (isLoading) return load();
    const displaced = swap(originals);
    isLoading = true;
    try {
      // A file that overflowed the stack half way through loading would leave others holding its remains.
      binding('realm').withSpareStack(load);
    } finally {
      isLoading = false;
      swap(displaced);
    }
  });
}
