// How streams differ between releases. tools/compile/stream_patches.mjs has the stream package read this. Node 10 has a
// package version of its own, but the library's streams are built on the current one there too, as in Node 18.
import { major } from '../profile';

export const release = {
  highWaterMark: major >= 22 ? 65536 : 16384,
  chunkTypes: major >= 20 ? ['string', 'Buffer', 'TypedArray', 'DataView'] : ['string', 'Buffer', 'Uint8Array'],
  takesAnyView: major >= 20,
  statesAreBits: major >= 20,
  checksDefaultEncoding: major >= 20,
  constructTakesSecondTick: major < 20,
  disposalIsAsync: major >= 22,
  abortedSignalsCallListeners: major >= 20,

  readsMoreWhileReading: major < 22,
  destroyedIgnoresFlow: major >= 24,
  pipeAwaitsFullTarget: major >= 20,
  pipeCatchesWrites: major >= 24,
  unpipeAlwaysResumes: major >= 26,
  wrapSkipsFirstKey: major < 26,
  readsOneChunk: major >= 26,
  setEncodingFlushes: major >= 26,
  endsLazily: major >= 26,
  iteratesDirectly: major >= 26,
  fromAwaitsAsyncValues: major < 20,
  fromCallsOwnDestroy: major >= 24,

  /** The arguments of a write's callback. */
  success: major >= 20 ? [null] : [],
  objectsHaveNoEncoding: major >= 20,
  stringsNeedAnEncoding: major >= 26,
  judgesRoomAfterWriting: major >= 20,
  skipsIdleWriteTicks: major >= 20,
  finishesOnATick: major >= 20,
  endReportsEarlierError: major >= 20,
  writableIsDisposable: major >= 20,
  duplexFailsBufferedWrites: major >= 20,
  endedTransformWaitsATick: major >= 20,

  finishedAwaitsCallbacks: major >= 20,
  finishedKeepsContext: major >= 22,
  finishedJudgesAtOnce: major >= 26,
  finishedHoldsPromiseForm: major < 24,
  pipelineAwaitsOpenTarget: major < 20,
  pipelineEndsBeforeFlushing: major < 20,
  pipelineAbortHasCause: major >= 20,
  pipelineAwaitsEveryPart: major >= 22,
  pipelineLooksPastAborts: major >= 24,
  pipelineChecksTargets: major >= 24,

  composeCopiesWritableMode: major < 20,
  composeDestroysTailFirst: major >= 20,
  composeMethodGivesDuplex: major >= 24,
  composeFlows: major >= 26,
  functionsMayGiveDuplexes: major >= 20,
  duplexPassesDestroyOn: major >= 24,
  duplexEndsWithItsFunction: major >= 26,
  pairsShareDestroy: major >= 24,

  mapCountsRunning: major >= 20,
  takeReadsOneMore: major < 20,
  /** The embedded V8 cannot mimic this. */
  delegationTakesExtraTurn: major < 20,
  hasIndexedPairs: major < 22,
  operatorsAskForFunctions: major >= 22,
};
