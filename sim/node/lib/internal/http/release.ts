// How http differs between releases.

import { major } from '../profile';

export const release = {
  /** Node 10's messages do not destroy themselves, and `close` comes only with the connection's. */
  messagesDestroyThemselves: major >= 18,
  cleanEndClosesAtOnce: major >= 26,
  dumpSkipsFlowing: major >= 26,
  signalOutlivesMessage: major >= 26,

  corkJoinsChunks: major >= 22,
  writeCorksMessage: major >= 26,
  endCallbacksPrecedeFinish: major >= 26,
  destroyNeedsNoSocket: major >= 24,
  drainWaitsForEmpty: major >= 24,

  socketTimeout: major >= 18 ? 0 : 120_000,
  checksConnections: major >= 18,
  checksOnlyWhileListening: major >= 20,
  closeEndsIdleConnections: major >= 20,
  keepAliveMargin: major >= 20 ? 1000 : 0,
  advertisesKeepAlive: major >= 18,
  requiresHost: major >= 20,
  refusesSecondHead: major >= 20,
  headListsAppend: major >= 22,
  closeAbortsQueuedResponses: major >= 24,
  upgradesHaveBodies: major >= 26,

  globalAgentKeepsAlive: major >= 20,
  agentHeedsKeepAliveHint: major >= 20,
  newSocketTakesRequestTimeout: major >= 22,
  flushesBeforeSocketEvent: major < 18,
  hearsSocketErrorsAtOnce: major >= 24,
  finishedRequestIgnoresDestroy: major >= 26,
  hasQueryMethod: major >= 20,
};
