// Edits to npm packages, made as they are bundled. Versions are pinned, and an edit that no longer fits fails the build.

/** @type {Record<string, [before: string, after: string][]>} */
const patches = {
  // The package is Node 26's inspect, minified. `host` comes from sim/node/lib/internal/inspect.ts.
  'node-inspect-extracted': [
    ['module.exports=e()', 'module.exports=e'],
    ['(this,()=>', '(this,host=>'],
    ['const e={};return function n(r)', 'const e=host.modules;return function n(r)'],
    ['if(0!==s)for(', 'if(host.profile.inspectMarksProxies)for('],
  ],
};

/** @param {string} specifier */
export const isPatched = (specifier) => specifier in patches;

/** @param {string} specifier @param {string} source the package's main file */
export function patch(specifier, source) {
  return patches[specifier].reduce((text, [before, after]) => {
    const parts = text.split(before);
    if (parts.length !== 2) throw new Error(`${specifier} has ${parts.length - 1} places to patch for: ${before}`);
    return parts.join(after);
  }, source);
}
