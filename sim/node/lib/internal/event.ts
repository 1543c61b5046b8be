// Event and CustomEvent. Node has no tree of targets, so an event neither captures nor bubbles.
import { noteStampSeen, stampMs } from './clock';
import { profile } from './profile';
import { validateObject } from './validate';
import {
  customInspect,
  exposeInterface,
  type InspectOptions,
  inspectInside,
  pick,
  requireArguments,
} from './web_class';

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
  detail?: unknown;
}

/** What a target reads and writes while it dispatches the event. */
class Progress {
  target: object | null = null;
  isTrusted = false;
  isDispatching = false;
  inPassiveListener = false;
  skipsOtherListeners = false;
}

export let progressOf: (event: Event) => Progress;

const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** The class's name and then its fields, which is how Node prints events, targets and signals. */
export function inspectAs(object: object, fields: object, options: InspectOptions): string {
  return `${object.constructor.name} ${inspectInside(fields, options)}`;
}

export class Event {
  #type: string;
  #bubbles: boolean;
  #cancelable: boolean;
  #composed: boolean;
  #prevented = false;
  #stopped = false;
  #timeStamp = stampMs();
  #progress = new Progress();

  static {
    progressOf = (event) => event.#progress;
  }

  constructor(...args: [type: string, init?: EventInit | null]) {
    requireArguments(args, 'type');
    const [type, init] = args;
    if (init !== undefined && (init !== null || !profile.eventAcceptsNullOptions)) validateObject(init, 'options');
    this.#bubbles = Boolean(init?.bubbles);
    this.#cancelable = Boolean(init?.cancelable);
    this.#composed = Boolean(init?.composed);
    this.#type = `${type}`;
  }

  initEvent(...args: [type: string, bubbles?: boolean, cancelable?: boolean]): void {
    requireArguments(args, 'type');
    if (this.#progress.isDispatching) return;
    [this.#type, this.#bubbles, this.#cancelable] = [`${args[0]}`, Boolean(args[1]), Boolean(args[2])];
  }

  stopImmediatePropagation(): void {
    if (profile.eventStopsBothPropagations) this.stopPropagation();
    this.#progress.skipsOtherListeners = true;
  }

  preventDefault(): void {
    if (this.#cancelable && !this.#progress.inPassiveListener) this.#prevented = true;
  }

  get target() {
    return this.#progress.target;
  }

  get currentTarget() {
    return this.#progress.isDispatching || !profile.eventForgetsCurrentTarget ? this.#progress.target : null;
  }

  get srcElement() {
    return this.#progress.target;
  }

  get type() {
    return this.#type;
  }

  get cancelable() {
    return this.#cancelable;
  }

  get defaultPrevented() {
    return this.#cancelable && this.#prevented;
  }

  get timeStamp() {
    noteStampSeen();
    return this.#timeStamp;
  }

  composedPath() {
    return this.#progress.isDispatching ? [this.#progress.target] : [];
  }

  get returnValue() {
    return !this.defaultPrevented;
  }

  set returnValue(value) {
    if (!value && profile.eventHonoursPassiveAndReturnValue) this.preventDefault();
  }

  get bubbles() {
    return this.#bubbles;
  }

  get composed() {
    return this.#composed;
  }

  get eventPhase() {
    return this.#progress.isDispatching ? phases.AT_TARGET : phases.NONE;
  }

  get cancelBubble() {
    return this.#stopped;
  }

  set cancelBubble(value) {
    if (value) this.#stopped = true;
  }

  stopPropagation(): void {
    this.#stopped = true;
  }

  get isTrusted() {
    return this.#progress.isTrusted;
  }

  [customInspect](depth: number, options: InspectOptions): string {
    if (depth < 0) return this.constructor.name;
    return inspectAs(this, pick(this, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']), options);
  }
}

export class CustomEvent extends Event {
  #detail: unknown;

  constructor(...args: ConstructorParameters<typeof Event>) {
    super(...args);
    this.#detail = args[1]?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

exposeInterface(Event);
exposeInterface(CustomEvent);
for (const [name, value] of Object.entries(phases)) Object.defineProperty(Event, name, { value, enumerable: true });
