// Bundles `readable-stream` file by file, with the library's own units in place of its stand-ins for Node's internals.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import esbuild from 'esbuild';
import { patch } from './patches.mjs';

const root = 'readable-stream/lib/';
const firstRoot = 'readable-stream-3/';
const host = "require('internal/stream/host')";

/**
 * What the package asks for, and the expression that it gets instead.
 * @type {Record<string, string>}
 */
export const suppliedToStreams = {
  'abort-controller': "require('internal/abort')",
  buffer: "require('buffer').default",
  events: "require('events').default",
  inherits: `${host}.inherits`,
  util: host,
  'util-deprecate': `${host}.deprecate`,
  'process/': "require('process').default",
  'string_decoder/': "require('string_decoder').default",
  [`${root}internal/shims/process`]: "require('process').default",
  [`${root}internal/validators`]: "require('internal/validate')",
  [`${root}ours/errors`]: "require('internal/stream/errors')",
  [`${root}ours/util`]: host,
  [`${firstRoot}errors`]: "require('internal/stream/errors')",
  [`${firstRoot}lib/internal/streams/stream`]: "require('stream').Stream",
};

/** @param {string} specifier */
export const isStreamFile = (specifier) => specifier.startsWith(root) || specifier.startsWith(firstRoot);

/** @param {string} specifier @param {Set<string>} wanted gains the files that this one requires */
export function compileStreamFile(specifier, wanted) {
  const source = fs.readFileSync(createRequire(import.meta.url).resolve(specifier), 'utf8');
  const linked = patch(specifier, source)
    // A program may have replaced the global, and the real class need not load until it is used.
    .replace(/^const AbortController = .*/m, '')
    .replaceAll('new AbortController()', "new (require('abort-controller').AbortController)()")
    .replace(/\brequire\('(.+?)'\)/g, (_, name) => {
      const file = name.startsWith('.') ? path.posix.join(path.dirname(specifier), name).replace(/\.js$/, '') : name;
      if (file in suppliedToStreams) return suppliedToStreams[file];
      wanted.add(file);
      return `require('internal/package/${file}')`;
    });
  const { code } = esbuild.transformSync(linked, { minifyWhitespace: true, legalComments: 'none' });
  const globals = specifier.startsWith(root) ? '' : `,{Promise}=globalThis,process=${suppliedToStreams['process/']}`;
  return `'use strict';const host=${host},{release}=host${globals};${code}`;
}
