// Where `readable-stream` differs from Node's releases. `host` is sim/node/lib/internal/stream/host.ts, and `release`
// the table in release.ts beside it.

/** @type {Record<string, [text: string, replacement: string][]>} */
const byFile = {
  'internal/streams/state': [['16 * 1024', 'release.highWaterMark']],
  'internal/streams/duplexify': [
    ['const Blob = globalThis.Blob || bufferModule.Blob', 'const Blob = undefined'],
    ['if (isBlob(body))', 'if (host.isBlob(body))'],
  ],
};

export const streamPatches = Object.fromEntries(
  Object.entries(byFile).map(([file, edits]) => [`readable-stream/lib/${file}`, edits]),
);
