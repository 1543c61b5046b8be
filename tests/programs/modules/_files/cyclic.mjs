import './branch.mjs'; import './cyclic.mjs'; import 'node:os'; globalThis.mark?.('root body');
