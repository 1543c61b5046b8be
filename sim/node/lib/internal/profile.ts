// How the behaviour of Node's APIs differs between releases. Which APIs each release has is in ../surface, and the
// loop's differences are in sim/loop/node/node_profile.cpp.

export const major = binding('process').major();

export const profile = {
  // Without a prototype V8 builds this as a table, rather than through a hidden class for each member.
  __proto__: null,

  errorNamesCarryCodes: major < 18,
  errorsDescribeValues: major >= 18,
  callbackErrorsHaveOwnCode: major < 18,

  warnsOfNegativeAndNaNDelays: major >= 24,
  hasModernTimers: major >= 18,
  clearImmediateIgnoresOthers: major >= 24,
  sleepValidatesDelay: major >= 20,

  unhandledRejectionIsFatal: major >= 18,
  throwingListenerDropsRejections: major >= 20,
  checkpointFollowsRejectionHandled: major >= 18,
  emitsMultipleResolves: major < 26,
  hasUncaughtExceptionMonitor: major >= 18,
  exitCodeIsValidated: major >= 20,
  exitCodeIsANumber: major >= 22,
  exitSeesUnsettledAwait: major >= 22,

  workersFlushOnExit: major >= 20,

  hasEsModules: major >= 18,
  hasImportAssertions: major === 18 || major === 20,
  detectsModuleSyntax: major >= 20,
  requiresEsModules: major >= 20,
  exportsModuleExports: major >= 24,
  hasImportMetaPaths: major >= 20,
  hasImportMetaMain: major >= 22,
  readsModulesOnThePool: major < 22,
  readsCommonJsOnThePool: major < 20,
  linksModulesAtOnce: major >= 24,
  /** Microtask turns that `import()` spends at each stage, besides those of walking the graph. */
  importTurns: {
    beforeResolving: major < 20 ? 3 : 0,
    afterResolving: major === 20 || major === 22 ? 1 : 0,
    loading: major < 20 ? 8 : major < 22 ? 3 : 0,
    explainingMissingExport: major === 22 ? 2 : 0,
    settling: major < 20 ? 3 : major < 22 ? 0 : 1,
  },

  /** internal/stream/release.ts has the differences between later streams. */
  streamsAreFirstGeneration: major < 18,
  zlibLimitsOutput: major >= 18,
  zlibHeedsBackpressure: major >= 20,
  zlibMayRejectGarbage: major >= 22,
  zlibRejectsGarbageEverywhere: major >= 26,
  zlibWarnsWithoutNew: major >= 24,
  readlineReportsErrors: major >= 18,
  readlineIteratesEvents: major >= 20,
  readlineClosesOnce: major >= 18,
  readlineChecksClosed: major >= 24,
  readlineEndsAtSeparators: major >= 24,
  urlParseRejectsBadPorts: major >= 26,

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

  fileUrlsEscapeUnsafeCharacters: major >= 20,
  hasUrlCanParse: major >= 20,
  hasUrlParse: major >= 20,
  hasSearchParamsSize: major >= 18,
  searchParamsMatchValues: major >= 20,

  bodiesFillAtOnce: major >= 24,
  unusableBodyMessage: major >= 20 ? 'Body is unusable: Body has already been read' : 'Body is unusable',
  /** Further microtask turns before a body in memory ends, and then before the promise of all of it settles. */
  bodyEndTurns: major === 20 || major === 22 ? 2 : 0,
  bodyTurns: major >= 24 ? 0 : 2,
  blobStreamsWaitForImmediates: major >= 24,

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

  eventAcceptsNullOptions: major >= 20,
  eventStopsBothPropagations: major >= 20,
  eventForgetsCurrentTarget: major >= 20,
  eventHonoursPassiveAndReturnValue: major >= 22,
  libraryListenersIgnoreStop: major >= 20,
  removeListenerReadsBoolean: major >= 26,
  hasAnySignal: major >= 20,
  anySignalTakesIterables: major >= 22,
  anySignalFollowsLazily: major === 24,
  abortMarksFollowersFirst: major >= 22,
  signalsHaveNoListenerLimit: major >= 22,

  promisifyWarnsOfPromises: major >= 22,
  callbackifyRenames: major >= 18,
  superIsEnumerable: major < 18,
  legacyUtilWarns: major >= 22,
  styleTextChecksStreamForLists: major >= 22,
  styleTextNests: major >= 22,
  styleTextTakesHex: major >= 24,

  pbkdf2DigestMayBeNull: major < 18,
  emptyRandomFillIsSync: major >= 18,
  hasLegacyCiphers: major < 18,
  shortTagsAreUndeclared: major < 26,
  subtleHasSha3: major >= 24,
  /** Microtask turns from the end of a Web Crypto job to the settling of its promise. */
  subtleTurns: major < 26 ? 2 : 0,

  storesLiveOnResources: major < 24,
  storageTakesOptions: major >= 24,
  storageHasScopes: major >= 26,
  asyncResourcesBind: major >= 18,
  boundFunctionsNameResource: major < 26,
  channelsBindStores: major >= 20,
  tracingUsesScopes: major >= 26,
  delayMaySampleEachTurn: major >= 26,
  punycodeIsDeprecated: major >= 22,

  consoleTableAlignsLeft: major >= 20,
  consoleTimeScalesUnits: major >= 18,
  inspectHasFirstLayout: major < 18,
  inspectShortensCollections: major >= 20,
  inspectBracketsByteLength: major >= 22,
  inspectOmitsTagWithinName: major >= 22,
  inspectBracketsSymbolKeys: major < 24,
  inspectReadsDottedTags: major >= 26,
  inspectMarksProxies: major >= 26,
  inspectHighlightsRegExps: major >= 26,
};

/** The releases that the profiles were recorded from. */
export const versions = {
  10: { node: '10.22.0', uv: '1.39.0', v8: '6.8.275.32' },
  18: { node: '18.16.1', uv: '1.44.2', v8: '10.2.154.26' },
  20: { node: '20.20.2', uv: '1.46.0', v8: '11.3.244.8' },
  22: { node: '22.22.3', uv: '1.52.1', v8: '12.4.254.21' },
  24: { node: '24.16.0', uv: '1.52.1', v8: '13.6.233.17' },
  26: { node: '26.10.0', uv: '1.52.1', v8: '14.6.202.34' },
}[major];
