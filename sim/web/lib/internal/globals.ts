import { defineHandlers } from '../dom/event_handlers';
import { currentEvent, EventTarget } from '../dom/event_target';
import { origin } from './agent';
import { queueMicrotask } from './callbacks';
import { console } from './console';
import { loadUnit } from './loader';
import { defineLazy, defineValue } from './surface';
import * as timers from './timers';

/** The globals that each file of the library exports under their own names. */
const fromUnits: Record<string, string[]> = {
  'dom/event': ['CustomEvent', 'Event'],
  'dom/event_target': ['EventTarget'],
  'internal/abort': ['AbortController', 'AbortSignal'],
  'internal/base64': ['atob', 'btoa'],
  'internal/dom_exception': ['DOMException'],
  'internal/encoding': ['TextDecoder', 'TextEncoder'],
  'internal/errors': ['reportError'],
  'internal/events': ['ErrorEvent', 'MessageEvent', 'PromiseRejectionEvent', 'TaskPriorityChangeEvent'],
  'internal/idle_deadline': ['IdleDeadline'],
  'internal/messages': ['BroadcastChannel', 'postMessage'],
  'internal/ports': ['MessageChannel', 'MessagePort'],
  'internal/scheduler': ['Scheduler', 'scheduler'],
  'internal/structured_clone': ['structuredClone'],
  'internal/task_signal': ['TaskController', 'TaskSignal'],
};

class Window extends EventTarget {
  constructor() {
    super();
    throw new TypeError("Failed to construct 'Window': Illegal constructor");
  }
}

export function installGlobals(): void {
  defineValue(Window.prototype, Symbol.toStringTag, 'Window', false);
  Object.setPrototypeOf(globalThis, Window.prototype);
  const self = globalThis;
  Object.assign(self, { window: self, self, origin, isSecureContext: true, crossOriginIsolated: false });
  Object.assign(self, { ...timers, queueMicrotask });
  defineValue(self, 'console', console, false);
  defineValue(self, 'Window', Window, false);
  Object.defineProperty(self, 'event', {
    get: currentEvent,
    set: (value) => defineValue(self, 'event', value),
    configurable: true,
  });
  defineHandlers(self, ['error', 'message', 'messageerror', 'rejectionhandled', 'unhandledrejection']);
  for (const id of Object.keys(fromUnits)) {
    for (const name of fromUnits[id]) {
      defineLazy(self, name, () => loadUnit<Record<string, unknown>>(id)?.[name], name[0] !== name[0].toUpperCase());
    }
  }
}
