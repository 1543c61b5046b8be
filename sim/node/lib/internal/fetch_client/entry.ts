/** Merely naming it loads nothing. */
export function fetch(input: unknown, init: object | undefined = undefined): Promise<unknown> {
  require('./globals');
  return require<typeof import('./fetch')>('./fetch').fetch(input, init);
}
