// Records which APIs real Node releases have, into sim/node/lib/surface: surface.mjs NODE_BINARY...
// Give one binary for each profile.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** @typedef {Record<string, Record<string, string>>} Owners each member's kind, by owner and name */

/** Runs in each release, so it keeps to the syntax of Node 10. */
const probe = String.raw`(() => {
  const vm = require('vm');
  const kindOf = (value) => typeof value === 'function' ? 'function' : value && typeof value === 'object' ? 'object' : 'value';
  const read = (owner, name) => { try { return owner[name]; } catch (error) { return 0; } };
  const plain = [Object.prototype, Function.prototype, require('events').prototype, require('events')];
  const namesIn = (owner) => !owner || plain.includes(owner) ? [] : [...Object.getOwnPropertyNames(owner), ...namesIn(Object.getPrototypeOf(owner))];
  const everywhere = ['length', 'name', 'prototype', 'arguments', 'caller', 'constructor', 'super_', 'domain'];
  const membersOf = (owner, names) => {
    const members = {};
    for (const name of names) if (/^[\w$]+$/.test(name) && !everywhere.includes(name) && read(owner, name) !== undefined) members[name] = kindOf(read(owner, name));
    return members;
  };
  const apis = {};
  const describe = (path, owner, names, depth) => {
    const members = membersOf(owner, names);
    const isData = !Object.values(members).includes('function');
    if (depth === 1 && (isData || Array.isArray(owner))) return;
    apis[path] = isData ? {} : members;
    for (const name of depth === 0 ? Object.keys(members) : []) {
      const member = read(owner, name);
      if (members[name] !== 'value' && member !== owner && name[0] !== '_') describe(path + '.' + name, member, namesIn(member).filter((key) => key[0] !== '_'), 1);
    }
  };

  const { builtinModules } = require('module');
  const standard = vm.runInNewContext('Object.getOwnPropertyNames(this)');
  const added = Object.getOwnPropertyNames(global).filter((name) => !standard.includes(name) && !['process', 'GLOBAL', 'root'].includes(name));
  describe('globalThis', global, added, 0);

  const language = { globalThis: membersOf(global, standard) };
  const holders = standard.filter((name) => name !== 'console' && name !== 'globalThis').map((name) => [name, global[name]]);
  for (const [name, holder] of [...holders, ['TypedArray', Object.getPrototypeOf(Int8Array)]]) {
    if (kindOf(holder) === 'value') continue;
    language[name] = membersOf(holder, Object.getOwnPropertyNames(holder));
    if (holder.prototype) language[name + '.prototype'] = membersOf(holder.prototype, Object.getOwnPropertyNames(holder.prototype));
  }

  apis[''] = {};
  for (const id of [...builtinModules, 'node:test', 'node:test/reporters', 'node:sea', 'node:sqlite']) {
    if (/^(internal|v8\/|node-inspect)/.test(id)) continue;
    let exports;
    try { exports = require(id); } catch (error) { continue; }
    apis[''][id] = kindOf(exports);
    describe(id, exports, Object.getOwnPropertyNames(exports).concat(namesIn(exports)).filter((name) => !/^_events|^_maxL/.test(name)), 0);
  }
  apis.flags = {};
  for (const flag of process.allowedNodeEnvironmentFlags) apis.flags[flag] = 'value';
  require('fs').writeFileSync(process.argv[2], JSON.stringify({ major: parseInt(process.versions.node), apis, language, http2: require('http2').constants }));
  process.exit();
})()`;

/** @param {string} binary @returns {{ major: number, apis: Owners, language: Owners, http2: Record<string, string> }} */
function record(binary) {
  using scratch = fs.mkdtempDisposableSync('surface-');
  const [script, result] = ['probe.js', 'result.json'].map((name) => path.resolve(scratch.path, name));
  fs.writeFileSync(script, probe);
  execFileSync(binary, [script, result], { env: {}, stdio: 'pipe' });
  return JSON.parse(fs.readFileSync(result, 'utf8'));
}

const releases = process.argv
  .slice(2)
  .map(record)
  .sort((a, b) => a.major - b.major);

/**
 * Groups each owner's members under "KIND MAJOR...".
 * @param {'apis' | 'language'} part
 * @param {boolean} differencesOnly leave out what all releases with that owner share
 */
function tabulate(part, differencesOnly) {
  /** @type {Owners} */
  const table = {};
  for (const owner of [...new Set(releases.flatMap((release) => Object.keys(release[part])))].sort()) {
    const holders = releases.filter((release) => release[part][owner]);
    /** @type {Record<string, string>} */
    const groups = {};
    for (const name of [...new Set(holders.flatMap((release) => Object.keys(release[part][owner])))].sort()) {
      const having = holders.filter((release) => Object.hasOwn(release[part][owner], name));
      if (differencesOnly && having.length === holders.length) continue;
      for (const [kind, alike] of Map.groupBy(having, (release) => release[part][owner][name])) {
        const heading = [kind, ...alike.map((release) => release.major)].join(' ');
        groups[heading] = heading in groups ? `${groups[heading]} ${name}` : name;
      }
    }
    if (Object.keys(groups).length > 0) table[owner] = groups;
  }
  return table;
}

/** @param {string} name @param {Owners} table */
function write(name, table) {
  const rows = Object.entries(table).map(([owner, groups]) => `  ${JSON.stringify(owner)}: ${JSON.stringify(groups)}`);
  fs.writeFileSync(
    path.join(import.meta.dirname, `../../sim/node/lib/surface/${name}.json`),
    `{\n${rows.join(',\n')}\n}\n`,
  );
}

const {
  '': modules,
  flags,
  globalThis: globals,
  process: processMembers,
  console: consoleMembers,
  ...apis
} = tabulate('apis', false);
write('boot', { modules, globalThis: globals, process: processMembers, console: consoleMembers });
write('apis', apis);
write('flags', { flags });
write('language', tabulate('language', true));

const alike = [...Map.groupBy(releases, ({ http2 }) => JSON.stringify(http2)).values()];
write('http2', Object.fromEntries(alike.map((group) => [group.map(({ major }) => major).join(' '), group[0].http2])));
