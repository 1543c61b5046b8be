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
  urlsAreUncloneable: major >= 22,
};
