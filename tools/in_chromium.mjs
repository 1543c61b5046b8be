import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/** Calls the function in a blank page, and gives its result through JSON. @param {(window: any) => unknown} probe */
export function inChromium(probe, binary = 'chromium') {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-'));
  try {
    const page = path.join(folder, 'probe.html');
    const report = `document.body.textContent = 'RESULT' + encodeURIComponent(JSON.stringify((${probe})(window)))`;
    fs.writeFileSync(page, `<!doctype html><body><script>${report}</script>`);
    const flags = ['--headless', '--disable-gpu', '--disable-background-networking', `--user-data-dir=${folder}`];
    if (process.getuid?.() === 0) flags.push('--no-sandbox');
    const dump = execFileSync(binary, [...flags, '--dump-dom', pathToFileURL(page).href], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    return JSON.parse(decodeURIComponent(dump.match(/<body>RESULT([^<\n]*)/)?.[1] ?? ''));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** One row on each line. @param {string} file relative to the project @param {object} table */
export function writeTable(file, table) {
  const rows = Object.entries(table).map(([key, row]) => `  ${JSON.stringify(key)}: ${JSON.stringify(row)}`);
  fs.writeFileSync(path.join(import.meta.dirname, '..', file), `{\n${rows.join(',\n')}\n}\n`);
}
