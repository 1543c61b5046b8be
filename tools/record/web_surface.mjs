// Records the globals that Chromium has, into sim/web/lib/surface: web_surface.mjs [CHROMIUM]
// Run it with the Node whose V8 loopsim embeds, so that only the built-ins which that lacks are kept.
import vm from 'node:vm';
import { inChromium, writeTable } from './in_chromium.mjs';

/** Runs in the page, and in a bare context of our own V8. @param {any} window */
function probe(window) {
  const owners = `globalThis console crypto navigator navigator.scheduling performance Array Array.prototype
    ArrayBuffer.prototype Date.prototype Error Intl Iterator Iterator.prototype JSON Map.prototype Math Object Promise
    RegExp Set.prototype String.prototype Symbol Uint8Array Uint8Array.prototype WeakMap.prototype`;
  /** @type {Record<string, Record<string, string>>} */
  const kinds = {};
  for (const owner of owners.split(/\s+/)) {
    const object = owner.split('.').reduce((holder, name) => holder?.[name], window);
    if (!object) continue;
    const names = Object.getOwnPropertyNames(object);
    for (const name in object) names.push(name);
    kinds[owner] = {};
    for (const name of names) {
      try {
        const value = object[name];
        kinds[owner][name] = Object(value) === value ? typeof value : /^on[a-z]+$/.test(name) ? 'handler' : 'value';
      } catch {
        kinds[owner][name] = 'value';
      }
    }
  }
  return { kinds, major: window.navigator?.userAgent.match(/Chrome\/(\d+)/)[1] };
}

const embedded = vm.runInNewContext(`delete globalThis.console; (${probe})(globalThis)`).kinds;

/** @param {boolean} inWorker */
function record(inWorker) {
  const { kinds, major } = inChromium(probe, process.argv[2], inWorker);
  /** @type {Record<string, Record<string, string>>} */
  const table = {};
  for (const [owner, members] of Object.entries(inWorker ? { globalThis: kinds.globalThis } : kinds)) {
    for (const name of Object.keys(members).sort()) {
      if (Object.hasOwn(embedded[owner] ?? {}, name)) continue;
      const isHandler = members[name] === 'handler';
      const groups = (table[isHandler ? `${owner} events` : owner] ??= {});
      const heading = `${isHandler ? 'value' : members[name]} ${major}`;
      groups[heading] = `${groups[heading] ?? ''} ${isHandler ? name.slice(2) : name}`.trim();
    }
  }
  return table;
}

writeTable('sim/web/lib/surface/apis.json', record(false));
writeTable('sim/web/lib/surface/worker.json', record(true));
