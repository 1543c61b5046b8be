import {
  answerAtHand,
  errorCodes,
  type Found,
  hintFlags,
  lookUpOnPool,
  resultOrder,
  toQuery,
} from './internal/net/lookup';
import { conform, defineLazy } from './internal/surface';
import { nextTick } from './internal/ticks';
import { validateCallback } from './internal/validate';

function lookup(hostname: unknown, options: unknown, callback?: unknown): object {
  const done = typeof options === 'function' ? options : callback;
  const query = toQuery(hostname, done === options ? undefined : options);
  validateCallback(done);
  const succeed = (found: Found[]) => (query.all ? done(null, found) : done(null, found[0].address, found[0].family));
  const known = answerAtHand(query);
  if (known) nextTick(succeed, known);
  else lookUpOnPool(query, succeed, done);
  return {};
}

const promises = () => require<typeof import('./dns/promises')>('./dns/promises').default;

// The callback has two values, which util.promisify must keep.
Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), {
  value: (...args: unknown[]) =>
    new Promise((resolve, reject) =>
      (lookup as Callback)(...args, (error: unknown, address: unknown, family?: number) =>
        error ? reject(error) : resolve(family === undefined ? address : { address, family }),
      ),
    ),
});

const dns = { lookup, ...resultOrder, ...hintFlags, ...errorCodes };
defineLazy(dns, 'promises', () => conform(promises(), 'dns.promises'));

export default dns;
