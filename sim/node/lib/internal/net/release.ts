// How `net` and `dns` differ between releases.

import { major } from '../profile';

export const release = {
  /** Node 10's streams neither end nor destroy themselves, so a socket does both by hand. */
  managesOwnLife: major < 18,
  errnoIsCode: major < 18,
  hasOptionErrors: major < 18,
  lookupErrorsNamePort: major < 18,
  requiresPortOrPath: major >= 18,
  hasModernOptions: major >= 18,
  cancelledWritesFail: major >= 20,
  selectsFamilyByDefault: major >= 20,
  attemptTimeout: major >= 26 ? 500 : 250,
  announcesAttempts: major >= 20,
  closeCancelsListen: major >= 20,
  hasAsyncDispose: major >= 20,
  hasServerHighWaterMark: major >= 20,
  zeroLimitsConnections: major >= 22,
  endsUnconnectedSockets: major >= 22,
  validatesHost: major >= 22,
  reusesPorts: major >= 22,
  hasTypeOfService: major >= 24,
  lookupKeepsOrder: major >= 18,
  lookupTakesOrder: major >= 20,
  lookupNeedsName: major >= 26,
};
