import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/**
 * Calls the function in a blank page or in its worker, and gives the result through JSON.
 * @param {(global: any) => unknown} probe
 */
export function inChromium(probe, binary = 'chromium', inWorker = false) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-'));
  try {
    const page = path.join(folder, 'probe.html');
    const show = `(data) => (document.body.textContent = 'RESULT' + encodeURIComponent(JSON.stringify(data)))`;
    const worker = `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(`postMessage((${probe})(self))`)}])))`;
    // The page is dumped once it has loaded, which a frame that is still being written puts off.
    const report = inWorker
      ? `{ const held = document.documentElement.appendChild(document.createElement('iframe')).contentDocument;
          held.open();
          ${worker}.onmessage = ({ data }) => ((${show})(data), held.close()); }`
      : `(${show})((${probe})(window))`;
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
  fs.writeFileSync(path.join(import.meta.dirname, '../..', file), `{\n${rows.join(',\n')}\n}\n`);
}
