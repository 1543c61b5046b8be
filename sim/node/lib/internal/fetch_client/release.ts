// How fetch differs between releases, which bundle undici 5 (Node 18), 6 (20 and 22), 7 (24) and 8 (26).

import { major } from '../profile';

export const release = {
  userAgent: major >= 20 ? 'node' : 'undici',
  /** An idle connection is closed this long before the server says that it would close it. */
  keepAliveMargin: major >= 20 ? 2000 : 1000,
  /** A request waits for an immediate before it reuses a connection, in case the server has just closed it. */
  checksIdleConnections: major >= 26,
  /** Microtask turns before `fetch` settles, beyond those of our own code. */
  settlingTurns: major >= 24 ? 0 : 1,
};
