import console from '../console';
import process from '../process';
import surface from '../surface/boot.json';
import { clearImmediate, setImmediate } from './immediates';
import { loadUnit } from './loader';
import { loadBuiltin } from './modules/builtins';
import { conform, defineLazy, defineValue } from './surface';
import { queueMicrotask } from './ticks';
import { clearInterval, clearTimeout, setInterval, setTimeout } from './timers';
import { webStreamGlobals } from './web_stream_globals';

/** The globals that each file of the library exports under their own names. */
const fromUnits = () => ({
  'internal/abort': ['AbortController', 'AbortSignal'],
  'internal/crypto/web': ['crypto', 'Crypto', 'SubtleCrypto'],
  'internal/dom_exception': ['DOMException'],
  'internal/encoding': ['TextDecoder', 'TextEncoder'],
  'internal/event_target': ['CustomEvent', 'Event', 'EventTarget'],
  'internal/fetch/blob': ['Blob', 'File'],
  'internal/fetch_client/entry': ['fetch'],
  'internal/fetch_client/globals': ['FormData', 'Headers', 'Request', 'Response'],
  'internal/navigator': ['navigator'],
  'internal/structured_clone': ['structuredClone'],
  'internal/url': ['URL', 'URLSearchParams'],
  'internal/workers/ports': ['BroadcastChannel', 'MessageChannel', 'MessageEvent', 'MessagePort'],
  'internal/web_streams': webStreamGlobals,
});

const fromModules = () => ({
  buffer: ['Buffer', 'atob', 'btoa'],
  perf_hooks: [
    'performance',
    'Performance',
    'PerformanceEntry',
    'PerformanceMark',
    'PerformanceMeasure',
    'PerformanceObserver',
    'PerformanceObserverEntryList',
  ],
});

function defineFrom(sources: Record<string, string[]>, load: (id: string) => unknown): void {
  for (const id of Object.keys(sources)) {
    const make = (name: string) => (load(id) as Record<string, unknown>)[name];
    for (const name of sources[id]) defineLazy(globalThis, name, make, name[0] !== name[0].toUpperCase());
  }
}

export function installGlobals(): void {
  const timers = { clearImmediate, setImmediate, clearInterval, clearTimeout, setInterval, setTimeout };
  Object.assign(globalThis, { global: globalThis, ...timers, queueMicrotask });
  defineValue(globalThis, 'console', conform(console, 'console', surface), false);
  defineValue(globalThis, 'process', conform(process, 'process', surface), false);
  Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
  defineFrom(fromUnits(), loadUnit);
  defineFrom(fromModules(), loadBuiltin);
  conform(globalThis, 'globalThis', surface);
}
