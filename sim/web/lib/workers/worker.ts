// https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface
import { defineHandlers } from '../dom/event_handlers';
import { dispatchTrusted, EventTarget, fire } from '../dom/event_target';
import { exposeInterface, failed, requireArguments } from '../dom/idl';
import { origin, thisWindow } from '../internal/agent';
import { type Report, reportAtGlobal } from '../internal/errors';
import { ErrorEvent } from '../internal/events';
import { shareBroadcasts } from '../internal/messages';
import { dispatchMessage } from '../internal/ports';
import { latencyOf, readResource, resolveUrl, type Resource } from '../internal/resources';
import { transferListOf } from '../internal/structured_clone';
import { queueFromOutside, queueTask } from '../internal/tasks';
import { domException } from '../internal/web_idl';
import { type Letter, listen, openChannel, post, send } from './letters';
import type { Kind, Start } from './protocol';

const threads = binding('threads');
const togetherMs = 1;
const constructing = "Failed to construct 'Worker': ";

function scriptUrl(given: string): string {
  const url = resolveUrl(given);
  if (!url) throw domException(`${constructing}'${given}' is not a valid URL.`, 'SyntaxError');
  if (/^(blob|data):/.test(url) || url.startsWith(`${origin}/`)) return url;
  throw domException(`${constructing}Script at '${url}' cannot be accessed from origin '${origin}'.`, 'SecurityError');
}

function isModuleType(type: unknown = 'classic'): boolean {
  if (`${type}` === 'classic' || `${type}` === 'module') return `${type}` === 'module';
  const fault = `The provided value '${type}' is not a valid enum value of type WorkerType.`;
  throw new TypeError(`${constructing}Failed to read the 'type' property from 'WorkerOptions': ${fault}`);
}

/** By latency: the scripts that were asked for last. */
const loads = new Map<number, { since: number; waiting: (() => void)[] }>();

/**
 * Scripts that are asked for together come in one task. The workers race by how long they take to start, and a search
 * is spared the orders of tasks that show nothing.
 */
function afterLoading(url: string, start: () => void): void {
  if (url.startsWith('data:')) return void queueTask('networking', start);
  const isBlob = url.startsWith('blob:');
  const latency = isBlob ? -1 : latencyOf(url);
  const [now, last] = [binding('page').now(), loads.get(latency)];
  if (last && now - last.since < togetherMs) return void last.waiting.push(start);
  const load = { since: now, waiting: [start] };
  loads.set(latency, load);
  const arrive = () => {
    if (loads.get(latency) === load) loads.delete(latency);
    for (const each of load.waiting) each();
  };
  queueFromOutside('networking', arrive, isBlob ? 'blobRead' : 'resourceLoad', Math.max(latency, 0));
}

export class Worker extends EventTarget {
  /** 0 once it has been terminated. */
  #messages: number;
  #door = 0;
  #child = 0;

  constructor(given: unknown, options: { type?: unknown; name?: unknown } | null = null) {
    super();
    requireArguments(arguments.length, 1, constructing);
    const [name, isModule] = [`${options?.name ?? ''}`, isModuleType(options?.type)];
    const url = scriptUrl(`${given}`);
    const script = readResource(url);
    const [own, messages] = openChannel();
    this.#messages = own;
    // It is a task of this loop that starts the worker, so none can start while the loop is blocked.
    afterLoading(url, () => {
      if (this.#messages === 0) return;
      if (script) this.#start({ script, name, isModule, messages });
      else this.#fail(url);
    });
    thisWindow.whenDestroyed.push(() => this.#stop());
  }

  postMessage(message: unknown, options: unknown = undefined): void {
    const opening = failed('postMessage', 'Worker');
    requireArguments(arguments.length, 1, opening);
    post(this.#messages, message, transferListOf(options), opening);
  }

  terminate(): void {
    this.#stop();
  }

  #stop(): void {
    if (this.#messages === 0) return;
    for (const port of [this.#door, this.#messages]) threads.close(port);
    this.#messages = 0;
    if (this.#child > 0) threads.stop(this.#child, 0);
  }

  #tell(kind: Kind, data?: unknown): void {
    send(this.#door, { kind, data, ports: [] });
  }

  #start(start: Start): void {
    const [own, other] = openChannel();
    this.#door = own;
    this.#tell('start', start);
    listen(own, (letter) => this.#messages !== 0 && this.#receive(letter, start.script));
    shareBroadcasts();
    this.#child = binding('workers').start(other);
  }

  #receive(letter: Letter, { url }: Resource): void {
    const kind = letter.kind as Kind | undefined;
    if (!kind) dispatchMessage(this, letter);
    if (kind === 'started') this.#tell('open');
    if (kind === 'failed') this.#fail(url);
    if (kind !== 'error') return;
    const report = letter.data as Report;
    const event = new ErrorEvent('error', { cancelable: true, ...report.fields, error: null });
    if (dispatchTrusted(this, event)) reportAtGlobal(report, null);
  }

  #fail(url: string): void {
    binding('page').print(2, `Failed to load the worker ${url}\n`);
    fire(this, 'error', { cancelable: true });
  }
}
exposeInterface(Worker);
defineHandlers(Worker.prototype, ['message', 'messageerror', 'error']);
