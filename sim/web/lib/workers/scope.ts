// The inside of a worker: https://html.spec.whatwg.org/#run-a-worker
import { EventTarget } from '../dom/event_target';
import { exposeInterface, failed, requireArguments } from '../dom/idl';
import { agent, origin, pageUrl, thisWindow } from '../internal/agent';
import { checkpoint } from '../internal/callbacks';
import { requireInternal } from '../internal/checks';
import { shareBroadcasts } from '../internal/messages';
import type { ModuleScript } from '../internal/modules';
import { dispatchMessage } from '../internal/ports';
import { latencyOf, noteScript, readProgram, readResource, resolveUrl } from '../internal/resources';
import { evaluate, runClassicScript } from '../internal/scripts';
import { transferListOf } from '../internal/structured_clone';
import { defineLazy, defineValue } from '../internal/surface';
import { domException } from '../internal/web_idl';
import { listen, post, send, unpack } from './letters';
import type { Kind, Start } from './protocol';

const threads = binding('threads');
const workers = binding('workers');
const door = threads.door();
let start: Start;

const tell = (kind: Kind, data?: unknown) => send(door, { kind, data, ports: [] });

class WorkerGlobalScope extends EventTarget {
  constructor() {
    super();
    requireInternal(undefined, new.target.name);
  }
}
exposeInterface(WorkerGlobalScope);

class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}
exposeInterface(DedicatedWorkerGlobalScope);

function postMessage(message: unknown, options: unknown = undefined): void {
  const opening = failed('postMessage', 'DedicatedWorkerGlobalScope');
  requireArguments(arguments.length, 1, opening);
  post(door, message, transferListOf(options), opening);
}

function importScripts(...given: unknown[]): void {
  const opening = failed('importScripts', 'WorkerGlobalScope');
  if (start.isModule) throw new TypeError(`${opening}Module scripts don't support importScripts().`);
  const urls = given.map((text) => {
    const url = resolveUrl(`${text}`);
    if (!url) throw domException(`${opening}The URL '${text}' is invalid.`, 'SyntaxError');
    return url;
  });
  for (const url of urls) {
    workers.waitForScript(latencyOf(url));
    const script = readResource(url);
    if (!script) throw domException(`${opening}The script at '${url}' failed to load.`, 'NetworkError');
    evaluate(script);
  }
}

function makeLocation(): object {
  const url = new (require<typeof import('../internal/url')>('../internal/url').URL)(start.script.url);
  const location = { toString: () => url.href, [Symbol.toStringTag]: 'WorkerLocation' };
  for (const key of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
    Object.defineProperty(location, key, { value: Reflect.get(url, key), enumerable: true });
  }
  return location;
}

export function installWorkerScope(): void {
  const self = globalThis;
  Object.setPrototypeOf(self, DedicatedWorkerGlobalScope.prototype);
  for (const type of [WorkerGlobalScope, DedicatedWorkerGlobalScope]) defineValue(self, type.name, type, false);
  Object.assign(self, { name: '', postMessage, importScripts, close: () => workers.close() });
  defineLazy(self, 'location', makeLocation);
}

function finishStarting(): void {
  checkpoint();
  tell('started');
  listen(door, () => {
    threads.listen(door, 0);
    threads.adopt(start.messages);
    listen(start.messages, (letter) => dispatchMessage(globalThis, letter));
  });
}

function runModule(): void {
  const modules = require<typeof import('../internal/modules')>('../internal/modules');
  const run = (script: ModuleScript | null) => {
    if (!script || script.failure) {
      const { printUncaught } = require<typeof import('../internal/errors')>('../internal/errors');
      if (script?.failure) printUncaught('Uncaught', script.failure.error, script.failure.place);
      tell('failed');
      return workers.close();
    }
    modules.runModuleScript(script);
    finishStarting();
  };
  modules.fetchWorkerModuleScript(start.script, run);
}

/** The worker's first task. */
export function runWorker(): void {
  threads.adopt(door);
  threads.take(door);
  start = unpack().data as Start;
  // A scenario's steps must be read here too, which sets up what they need.
  if (start.script.url === pageUrl) start.script = readProgram();
  const { script, name } = start;
  Object.assign(globalThis, { name, origin: script.url.startsWith('data:') ? 'null' : origin });
  thisWindow.baseUrl = () => script.url;
  agent.passErrorOn = (report) => tell('error', report);
  noteScript(script);
  shareBroadcasts();
  if (start.isModule) return runModule();
  runClassicScript(script);
  finishStarting();
}
