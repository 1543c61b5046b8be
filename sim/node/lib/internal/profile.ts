// How the behaviour of Node's APIs differs between releases. Which APIs each release has is in ../surface, and the
// loop's differences are in sim/loop/node_profile.cpp.

export const major = binding('process').major();

export const profile = {
  warnsOfNegativeAndNaNDelays: major >= 24,

  pathFormatAddsDot: major >= 20,
  pathResolveNamesIndex: major >= 20,
  pathBasenameSuffixName: major >= 20 ? 'suffix' : 'ext',

  bufferMaxLength: major >= 22 ? Number.MAX_SAFE_INTEGER : major >= 18 ? 2 ** 32 : 2 ** 31 - 1,
  bufferPoolSize: major >= 26 ? 65536 : 8192,
  bufferSizeIsRangeChecked: major >= 20,
  bufferInspectCountsRest: major >= 18,
  hasBase64url: major >= 18,
  hasBufferCopyBytesFrom: major >= 18,
  hasBufferUintAliases: major >= 18,

  hasUrlCanParse: major >= 20,
  hasUrlParse: major >= 20,
  hasSearchParamsSize: major >= 18,
  searchParamsMatchValues: major >= 20,

  cloneFollowsWebIdl: major >= 22,
  hasPerformanceTimeline: major >= 18,
  performanceChecksThis: major >= 20,

  awaitWrapsPromises: major < 18,
  assertionErrorNameHasCode: major < 18,
  assertRethrowsUnexpectedErrors: major < 18,
  assertEqualMatchesNaN: major >= 18,
  assertAppendsDiffToMessage: major >= 20,
  assertFindsShortestDiff: major >= 22,
  assertQuotesOneLine: major >= 22,
  assertQuotesModules: major >= 22,
  assertShowsCauses: major >= 22,
  assertSpeaksOfInputs: major < 18,
  assertFormatsMessages: major >= 26,
  deepEqualComparesCauses: major >= 20,
  deepEqualTellsWeakApart: major >= 22,
  deepEqualTellsPromisesApart: major >= 24,
  deepEqualMatchesInvalidDates: major >= 24,
  deepEqualComparesConstructors: major === 22 || major === 24,

  emitterKeepsShape: major >= 20,
  emitterCapturesRejections: major >= 18,
  emitterMarksListenerLists: major >= 24,
  emitterNamesOnlyLiveEvents: major >= 26,
  eventsCheckLimitType: major >= 20,
  leakWarningNamesSource: major >= 18,
  leakWarningNamesLimit: major >= 20,
  eventsOnceIsAsync: major >= 18,
  eventsValidateOptions: major >= 22,
  eventsOnHasFlowControl: major >= 20,
  eventsOnPutsDoneFirst: major >= 26,

  consoleTableAlignsLeft: major >= 22,
  consoleTimeScalesUnits: major >= 18,
  inspectMarksProxies: major >= 26,
  inspectHighlightsRegExps: major >= 26,
};
