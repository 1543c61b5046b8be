// Edits to npm packages, made as they are bundled. Versions are pinned, and an edit that no longer fits fails the build.

import { streamPatches } from './stream_patches.mjs';

/**
 * In a replacement, `$&` stands for the text that it replaces.
 * @type {Record<string, [text: string, replacement: string][]>}
 */
const patches = {
  ...streamPatches,

  // Export the base64 text as it is.
  'undici/lib/llhttp/llhttp-wasm.js': [
    ["const { Buffer } = require('node:buffer')", 'const Buffer = { from: (text) => text }'],
  ],

  // Counting an element's siblings each time is quadratic in them.
  'css-select': [
    [
      'if(nthCheck2===trueFunc&&!ofSelector){return element=>getElementParent(element,adapter)!==null&&next(element)}',
      '$&if(!ofSelector)return(element)=>nthCheck2(adapter.positionOf(element,reverse,ofType))&&next(element);',
    ],
  ],

  'web-streams-polyfill': [
    // A program may have replaced the global.
    ['typeof queueMicrotask==`function`', 'false'],
    // An iterator passes each chunk on at once. Chrome's takes a turn more for each, and Node's begins a turn late.
    ['y(this._deliverChunk)', 'this._deliverChunk()'],
    [
      'this._ongoingPromise===void 0?this._nextSteps():',
      '!exports.deferTee?((this._asked=-~this._asked)>1&&this._ongoingPromise' +
        '?this._ongoingPromise.then(this._nextStepsCallback,this._nextStepsCallback)' +
        ':this._nextSteps()).then(e=>(this._asked--,e)):' +
        '!this._began&&(this._began=true)?s().then(this._nextStepsCallback):$&',
    ],
    // Node 26's does not wait for a chunk that it took straight from the queue.
    [
      'next(){return this._ongoingPromise=',
      'next(){if(this._began&&!this._ongoingPromise&&!this._isFinished&&exports.skipsAhead?.(this._reader))' +
        'return this._nextSteps();return this._ongoingPromise=',
    ],
    // Node, which alone sets `deferTee`, has `tee` read again while it passes a chunk on, and close in a tick.
    ['g=()=>{i=!1;let e=h', 'g=()=>{i=!1;if(exports.deferTee)r=!1;let e=h'],
    ['t),r=!1,i&&v()}', 't),exports.deferTee||(r=!1,i&&v())}'],
    ['_closeSteps:()=>{r=!1,a||G(l.', '_closeSteps:()=>(exports.deferTee??(e=>e()))(()=>{r=!1,a||G(l.'],
    ['a&&o||p(void 0)},_errorSteps:()=>{r=!1}};function v()', 'a&&o||p(void 0)}),_errorSteps:()=>{r=!1}};function v()'],
    // Some releases of Node follow the very promise that one of these gives, which saves two turns.
    ['function x(e,t,n){try{return f(b(e,t,n))}', 'function x(e,t,n,name){try{return wrap(name)(b(e,t,n))}'],
    ['function p(e){return l(e)}', '$& function wrap(name){return exports.followsDirectly?.includes(name)?s:f}'],
    ...Object.entries({
      abort: 'function mn(e,t,n){return E(e,n),n=>x(e,t,[n]',
      close: 'function hn(e,t,n){return E(e,n),()=>x(e,t,[]',
      write: 'function _n(e,t,n){return E(e,n),(n,r)=>x(e,t,[n,r]',
      cancel: 'function ei(e,t,n){return E(e,n),n=>x(e,t,[n]',
      pull: 'function ti(e,t,n){return E(e,n),n=>x(e,t,[n]',
    }).map(/** @returns {[string, string]} */ ([name, call]) => [call, `$&,'${name}'`]),
    ['h(f(c),l,e=>(L(', "h(wrap('start')(c),l,e=>(L("],
    ['h(f(c),l,e=>(q(', "h(wrap('start')(c),l,e=>(q("],
    ['h(f(l),u,', "h(wrap('start')(l),u,"],
    ['if(a.readableType!==void 0)', 'exports.admitTransform?.(arguments[0]);$&'],
    // A chunk can reach a transform just after it was cancelled.
    ['_(e._transformAlgorithm(t),void 0,n)', '(e._transformAlgorithm ? $& : s())'],
    // The errors that programs meet most have Node's words and code.
    [
      '`ReadableStreamDefaultReader`),De(e,`First parameter`),X(e))throw ',
      "$& exports.invalidState?.('ReadableStream is locked') ?? ",
    ],
    ...Object.entries({
      'The stream is not in a state that permits close': 'Controller is already closed',
      'The stream is not in a state that permits enqueue': 'Controller is already closed',
      'This stream has already been locked for exclusive writing by another writer': 'WritableStream is locked',
      'The stream is closing or closed and cannot be written to': 'WritableStream is closed',
    }).map(
      /** @returns {[string, string]} */
      ([own, nodes]) => [`TypeError(\`${own}\`)`, `(exports.invalidState?.('${nodes}') ?? $&)`],
    ),
    // For sim/node/lib/internal/web_streams, which pipes and makes streams from iterables with Node's timing.
    ['function Ar(e,t,n,r,i,a){', '$& if (exports.pipe) return exports.pipe(...arguments);'],
    ['function Xr(e){', '$& if (exports.from) return exports.from(e);'],
    [
      'e.WritableStream=WritableStream',
      `$&, e.operations = { create: ci, read: A, pullIfNeeded: Rr, close: (s) => G(s._readableStreamController),
        enqueue: (s, chunk) => K(s._readableStreamController, chunk) }`,
    ],
  ],

  // The package is the `url` of Node 0.12. `own` is sim/node/lib/internal/url/legacy.ts.
  'url/url.js': [
    ["var punycode = require('punycode/')", "var own = require('internal/url/legacy')"],
    ["require('qs')", "require('querystring').default"],
    [", {\n      arrayFormat: 'repeat',\n      addQueryPrefix: false\n    }", ''],
    ["if (typeof url !== 'string') {", "require('internal/validate').validateString(url, 'url'); $&"],
    ['slashedProtocol = {', "$& __proto__: null, ws: true, wss: true, 'ws:': true, 'wss:': true,"],
    // Backslashes stay as they are in the query.
    ["queryIndex < url.indexOf('#')", "(!url.includes('#') || $&)"],
    ["url.split('#').length === 1", '!/#|^[^?]*@/.test(url)'],
    ["  this.search = '';\n        this.query = {};", 'this.query = Object.create(null);'],
    ["this.search = '';\n    this.query = {};", 'this.query = Object.create(null);'],
    ['var hostEnd = -1;', "$& rest = rest.replace(/^[^/?#]*/, (host) => host.replace(/[\\t\\n\\r]/g, ''));"],
    [
      'if (!ipv6Hostname) {\n      var hostparts',
      'if (!ipv6Hostname) rest = own.trimHostname(this, url) + rest; if (false) { var hostparts',
    ],
    ['punycode.toASCII(this.hostname)', 'own.toAscii(this.hostname, url)'],
    ['!relative.host && !hostlessProtocol', "relative.protocol !== 'file:' && $&"],
    ['/%3A/i', '/%3A/gi'],
    ["this.hostname.indexOf(':') === -1", '$& || /^\\[.*\\]$/.test(this.hostname)'],
    ['(!protocol || slashedProtocol[protocol]) && host !== false', 'slashedProtocol[protocol] && host'],
    ["host = '';\n  }\n\n  if (hash", "host = protocol === 'file:' ? '//' : ''; } if (hash"],
    ["search.replace('#', ", 'search.replace(/#/g, '],
  ],

  // The package is the inspect of Node's main branch, minified. `host` comes from sim/node/lib/internal/inspect.ts.
  'node-inspect-extracted': [
    // Export a function of `host`, whose modules take the place of the package's stand-ins for Node's internals.
    ['module.exports=e()', 'module.exports=e'],
    ['(this,()=>', '(this,host=>'],
    ['const e={};return function n(r)', 'const e=host.modules;return function n(r)'],
    // Node measures text with ICU, which knows more characters than the package's table.
    ['t(e)?r+=2:Fr(e)||r++', 'r+=host.columnsOf(n,t(e))'],

    // Node 18 to 24. `Proxy({})`
    ['if(0!==s)for(', 'if(host.profile.inspectMarksProxies)for('],
    // `Name [tag] {}`
    ['const n=Jt(e,".");', 'if(!host.profile.inspectReadsDottedTags)return host.prefixFor(t,e,r);$&'],
    // `{ [Symbol(key)]: 1 }`
    ['s=t.stylize(e,"symbol")', '$&;if(host.profile.inspectBracketsSymbolKeys)return`[${s}]:${a}${c}`'],
    // `ArrayBuffer { byteLength: 1 }`
    ['`${t.stylize(`[${r}]`,"string")}: ${l}`', 'host.profile.inspectBracketsByteLength||o?$&:`${r}: ${l}`'],
    ['{ [byteLength]: ', '{ ${host.profile.inspectBracketsByteLength?"[byteLength]":"byteLength"}: '],
    // No release shows the `error` and `suppressed` of a SuppressedError yet.
    ['!$t(t,"error")', 'true||$&'],
    ['!$t(t,"suppressed")', 'true||$&'],
    // `Set(101) { 1, ... 1 more item }`, and the same for a Map
    ['function br(t,e,n,r){const o=t.size,i=', '$&!host.profile.inspectShortensCollections?o:'],
    ['function $r(t,e,n,r){const o=t.size,i=', '$&!host.profile.inspectShortensCollections?o:'],

    // Node 10. `Map {}`, without a size
    ['function Xn(t,e,n,r=""){', '$&if(host.firstLayout)r="";'],
    // `[Circular]`, without a number
    ['if(t.seen.includes(e)){', '$&if(host.firstLayout)return t.stylize("[Circular]","special");'],
    // `'it\'s'`, always in single quotes
    [`Yt(t,"'")&&`, '!host.firstLayout&&$&'],
    // `ArrayBuffer { byteLength: 1 }`, without the bytes
    ['if(void 0===i)m=hr', 'if(void 0===i&&!host.firstLayout)m=hr'],
    // An error's few properties follow its stack on the same line.
    ['return""===r||', '$&host.firstLayout||'],
    // Weak collections, functions and errors
    ['"<items unknown>"', 'host.firstLayout?"[items unknown]":$&'],
    ['const o=H(e);', 'if(host.firstLayout)return host.firstLayout.describeFunction(e,n);$&'],
    ['let i,l,s;try{s=ir(r,t)}', 'if(host.firstLayout)return host.firstLayout.describeError(t,r.indentationLvl);$&'],
  ],
};

/** Whether its main file is the whole of it, and is patched as it stands. @param {string} specifier */
export const isPatchedAlone = (specifier) => specifier in patches && specifier !== 'css-select';

/** @param {string} specifier @param {string} source the package's main file, or its bundle */
export function patch(specifier, source) {
  return (patches[specifier] ?? []).reduce((patched, [text, replacement]) => {
    const parts = patched.split(text);
    if (parts.length !== 2) throw new Error(`${specifier} has ${parts.length - 1} places to patch for: ${text}`);
    return parts.join(replacement.split('$&').join(text));
  }, source);
}
