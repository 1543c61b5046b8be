// For watching an operation on two values: see sim/js/counting/watched_operands.h.

// Each operation whose right side is being worked out: its site, and its left side. A throw leaves some behind.
const pending: unknown[] = [];
let top = 0;

export function keepLeft(site: number, value: unknown): unknown {
  pending[top++] = site;
  return (pending[top++] = value);
}

export function takeLeft(site: number): unknown {
  while (top > 0 && pending[(top -= 2)] !== site) continue;
  return pending[top + 1];
}

/** For a site that may not have kept one. */
export const takeLastLeft = (site: number): unknown =>
  top > 0 && pending[top - 2] === site ? takeLeft(site) : undefined;
