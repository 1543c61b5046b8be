const { attemptEach } = require('../_generate');

const clone = structuredClone;
class Point {
  x = 1;
  get y() { return 2; }
}

attemptEach(
  () => clone([undefined, null, -0, NaN, 1n, 'é😀', , Object(1), new Date(0), /a/gi]),
  () => clone(new Map([[{ a: 1 }, new Set([[1]])]])),
  () => clone([new Point(), Object.create(null), { [Symbol('dropped')]: 1, get read() { return 3; } }]),
  () => {
    const shared = {};
    const source = { one: shared, two: shared };
    source.self = source;
    const copy = clone(source);
    return [copy, copy.one === copy.two, copy.one === shared];
  },
  () => {
    const copy = clone(Object.assign(new RangeError('far', { cause: [1] }), { code: 'LOST' }));
    return [copy instanceof RangeError, copy.message, copy.cause, copy.code];
  },
  () => {
    const { error } = clone({ error: new DOMException('stop', 'AbortError') });
    return [error instanceof DOMException, error.name, error.message, error.code];
  },
  () => [clone(Buffer.from('ab')), clone(new Float32Array([1.5])), clone(new DataView(new ArrayBuffer(2), 1))],
  () => {
    const memory = new SharedArrayBuffer(4);
    new Uint8Array(clone(memory))[0] = 7;
    return memory;
  },
  () => {
    const bytes = Uint8Array.of(1, 2);
    return [clone({ bytes }, { transfer: new Set([bytes.buffer]) }), bytes.length];
  },
  () => clone({ get broken() { throw new SyntaxError('from a getter'); } }),
  () => clone({ method() {} }),
  () => {
    const memory = new ArrayBuffer(1, { maxByteLength: 4 });
    return [clone(memory, { transfer: [memory] }).resizable, memory.detached];
  },
  () => clone(Symbol('s')),
  () => clone(Promise.resolve()),
  () => clone(new WeakMap()),
  () => clone(new Proxy({}, {})),
  () => clone([new URL('a:b')]),
  () => clone(),
  () => clone(1, 1),
  () => clone(1, { transfer: 1 }),
  () => clone(1, { transfer: [1] }),
  () => clone(1, { transfer: [{}] }),
  () => clone(1, { transfer: [Buffer.from('pooled').buffer] }),
  () => clone(1, { transfer: Array(2).fill(new ArrayBuffer(1)) }),
  () => {
    const memory = new ArrayBuffer(1);
    clone(memory, { transfer: [memory] });
    return clone(memory);
  },
);
