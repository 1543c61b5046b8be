import { answerAtHand, errorCodes, type Found, lookUpOnPool, resultOrder, toQuery } from '../internal/net/lookup';

function lookup(hostname: unknown, options?: unknown): Promise<Found | Found[]> {
  const query = toQuery(hostname, options);
  return new Promise((resolve, reject) => {
    const succeed = (found: Found[]) => resolve(query.all ? found : found[0]);
    const known = answerAtHand(query);
    if (known) succeed(known);
    else lookUpOnPool(query, succeed, reject);
  });
}

export default { lookup, ...resultOrder, ...errorCodes };
