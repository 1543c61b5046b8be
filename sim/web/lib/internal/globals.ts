import { defineHandlers } from '../dom/event_handlers';
import { currentEvent, EventTarget } from '../dom/event_target';
import surface from '../surface/apis.json';
import { isWorker, origin } from './agent';
import { queueMicrotask } from './callbacks';
import { console } from './console';
import { atStart, loadUnit } from './loader';
import { addStandIn, conform, defineLazy, defineValue, eachMember, type Surface } from './surface';
import * as timers from './timers';
import { webStreamGlobals } from './web_stream_globals';

const ownSurface = isWorker ? require<Surface>('../surface/worker.json') : surface;

/** The globals that each file of the library exports under their own names. */
const fromUnits: Record<string, string[]> = {
  'dom/event': ['CustomEvent', 'Event'],
  'dom/event_target': ['EventTarget'],
  'internal/abort': ['AbortController', 'AbortSignal'],
  'internal/base64': ['atob', 'btoa'],
  'internal/crypto': ['crypto'],
  'internal/dialogs': ['alert', 'confirm', 'prompt'],
  'internal/dom_exception': ['DOMException'],
  'internal/encoding': ['TextDecoder', 'TextEncoder'],
  'internal/errors': ['reportError'],
  'internal/events': [
    'ErrorEvent',
    'MessageEvent',
    'ProgressEvent',
    'PromiseRejectionEvent',
    'TaskPriorityChangeEvent',
  ],
  'internal/fetch/blob': ['Blob', 'File'],
  'internal/fetch/form_data': ['FormData'],
  'internal/fetch/headers': ['Headers'],
  'internal/fetch/request': ['Request'],
  'internal/fetch/response': ['Response'],
  'internal/idle_deadline': ['IdleDeadline'],
  'internal/messages': ['BroadcastChannel', 'postMessage'],
  'internal/navigator': ['navigator'],
  'internal/performance': ['performance', 'Performance', 'PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure'],
  'internal/performance_observer': ['PerformanceObserver'],
  'internal/ports': ['MessageChannel', 'MessagePort'],
  'internal/scheduler': ['Scheduler', 'scheduler'],
  'internal/storage': ['localStorage', 'sessionStorage', 'Storage'],
  'internal/structured_clone': ['structuredClone'],
  'internal/task_signal': ['TaskController', 'TaskSignal'],
  'internal/trusted_types': ['trustedTypes'],
  'internal/url': ['URL', 'URLSearchParams'],
  'internal/web_streams': webStreamGlobals,
  'net/fetch': ['fetch'],
  'net/file_reader': ['FileReader'],
  'net/xhr': ['XMLHttpRequest'],
  'net/xhr_events': ['XMLHttpRequestEventTarget', 'XMLHttpRequestUpload'],
  'workers/worker': ['Worker'],
};

class Window extends EventTarget {
  constructor() {
    super();
    throw new TypeError("Failed to construct 'Window': Illegal constructor");
  }
}

function installWindow(): void {
  const self = globalThis;
  defineValue(Window.prototype, Symbol.toStringTag, 'Window', false);
  Object.setPrototypeOf(self, Window.prototype);
  Object.assign(self, { window: self, closed: false, opener: null, devicePixelRatio: 1 });
  defineValue(self, 'Window', Window, false);
  Object.defineProperty(self, 'event', {
    get: currentEvent,
    set: (value) => defineValue(self, 'event', value),
    configurable: true,
  });
}

function installWorker(): void {
  const kept = new Set<string>();
  eachMember(ownSurface, 'globalThis', (name) => kept.add(name));
  for (const name of [...Object.keys(timers), ...Object.values(fromUnits).flat()]) {
    if (!kept.has(name) || name === 'postMessage') Reflect.deleteProperty(globalThis, name);
  }
  require<typeof import('../workers/scope')>('../workers/scope').installWorkerScope();
}

export function installGlobals(): void {
  const self = globalThis;
  Object.assign(self, { self, origin, isSecureContext: true, crossOriginIsolated: false, ...timers, queueMicrotask });
  defineValue(self, 'console', conform(console, 'console'), false);
  eachMember(ownSurface, 'globalThis events', (type) => defineHandlers(self, [type]));
  for (const id of Object.keys(fromUnits)) {
    const make = (name: string) => loadUnit<Record<string, unknown>>(id)?.[name];
    for (const name of fromUnits[id]) defineLazy(self, name, make, name[0] !== name[0].toUpperCase());
  }
  if (isWorker) installWorker();
  else installWindow();
}

/** After all that is modelled is in place: whatever else Chromium has is there, and refuses to be used. */
export function refuseTheRest(): void {
  // A page that is not cross-origin isolated has none.
  Reflect.deleteProperty(globalThis, 'SharedArrayBuffer');
  const builtins = Object.keys(surface).filter((name) => /^[A-Z]/.test(name));
  // After V8's own late members, which keeps their order the same with a snapshot and without.
  atStart(() => {
    for (const owner of builtins) {
      const object = owner.split('.').reduce((holder: object, name) => Reflect.get(holder, name), globalThis);
      eachMember(surface, owner, (name, kind) => kind && addStandIn(object, name, `${owner}.${name}`, kind, false));
    }
  });
  conform(globalThis, 'globalThis', ownSurface);
}
