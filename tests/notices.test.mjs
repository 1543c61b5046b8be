// NOTICE.md must name every npm package whose code ends up in the binary, under its licence.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test from 'node:test';
import esbuild from 'esbuild';
import { suppliedToStreams } from '../tools/compile/stream_package.mjs';

const root = path.join(import.meta.dirname, '..');
const notice = fs.readFileSync(path.join(root, 'NOTICE.md'), 'utf8');

/** What the library imports from npm, as the bundler itself finds it. */
function importedSpecifiers() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-'));
  try {
    execFileSync(process.execPath, [path.join(root, 'tools/compile/bundle.mjs'), folder]);
    const table = fs.readFileSync(path.join(folder, 'builtin_sources.cpp'), 'utf8');
    return [...table.matchAll(/^\{"internal\/package\/(.+?)"/gm)].map((match) => match[1]);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** The folders of those packages, and of all that they pull in. @param {string[]} specifiers */
function packageFolders(specifiers) {
  const { metafile } = esbuild.buildSync({
    stdin: { contents: specifiers.map((specifier) => `require('${specifier}');`).join(''), resolveDir: root },
    absWorkingDir: root,
    bundle: true,
    write: false,
    metafile: true,
    external: [...Object.keys(suppliedToStreams), 'qs', 'punycode/', 'node:buffer'], // The library stands in for these.
  });
  return Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
}

test('every bundled package is listed with its licence', () => {
  const specifiers = importedSpecifiers();
  assert.notEqual(specifiers.length, 0);
  const grammar = 'node_modules/tree-sitter-javascript'; // Compiled as C, not bundled.
  for (const folder of new Set([grammar, ...packageFolders(specifiers)])) {
    const { name, license } = JSON.parse(fs.readFileSync(path.join(root, folder, 'package.json'), 'utf8'));
    assert.ok(notice.includes(`| \`${name}\` | ${license} |`), `NOTICE.md lacks ${name} (${license})`);
    assert.ok(notice.includes(`### ${license}`), `NOTICE.md lacks the text of ${license}`);
  }
});
