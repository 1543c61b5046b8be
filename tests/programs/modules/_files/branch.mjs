import './leaf.mjs'; globalThis.mark?.('body');
