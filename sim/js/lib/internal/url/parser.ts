// The URL standard's reference implementation. It is large, so only what really parses loads this file.
import { TextDecoder, TextEncoder } from '../encoding';

/** The package takes these from the global object as it loads, where the profile or the program may have others. */
const lent = { TextDecoder, TextEncoder };

function load(): typeof import('whatwg-url') {
  const before = Object.keys(lent).map((name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const);
  for (const [name, value] of Object.entries(lent))
    Reflect.defineProperty(globalThis, name, { value, configurable: true });
  try {
    return require('whatwg-url');
  } finally {
    for (const [name, descriptor] of before) {
      if (descriptor) Reflect.defineProperty(globalThis, name, descriptor);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}

export default load();
