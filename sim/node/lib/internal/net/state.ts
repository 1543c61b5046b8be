export const inner = Symbol('state');
