// Makes the report's page from sim/report/page, as a C++ source. Usage: node bundle_page.mjs OUT.cpp
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';

const folder = path.join(import.meta.dirname, '../../sim/report/page');
const dataElement = '<script id="data" type="application/json">';

/** @param {string} entry */
function bundled(entry) {
  const entryPoints = [path.join(folder, entry)];
  return esbuild.buildSync({ entryPoints, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

const [before, after] = fs
  .readFileSync(path.join(folder, 'index.html'), 'utf8')
  .replace(/^ +/gm, '')
  .replace(/<link rel="stylesheet" href="(.+?)" \/>/, (_, entry) => `<style>${bundled(entry)}</style>`)
  .replace(/<script src="(.+?)">/, (_, entry) => `<script>${bundled(entry)}`)
  .split(dataElement);

/** @param {string} name @param {string} text */
const define = (name, text) => `const std::string_view loopsim::report::${name} = R"loopsim(${text})loopsim";\n`;

fs.writeFileSync(
  process.argv[2],
  `#include "sim/report/page_template.h"\n` +
    define('page_before_data', before + dataElement) +
    define('page_after_data', after),
);
