/** Each key object's bytes. */
export const secrets = new WeakMap<object, Uint8Array>();
