// https://dom.spec.whatwg.org/#mutation-observers
import { host } from './host';
import type { TreeNode } from './tree';

export interface ObserverOptions {
  childList: boolean;
  attributes: boolean;
  characterData: boolean;
  subtree: boolean;
  attributeOldValue: boolean;
  characterDataOldValue: boolean;
  attributeFilter?: string[];
}

export interface Change {
  type: 'childList' | 'attributes' | 'characterData';
  target: TreeNode;
  added?: TreeNode[];
  removed?: TreeNode[];
  previous?: TreeNode | null;
  next?: TreeNode | null;
  name?: string;
  namespace?: string;
  oldValue?: string | null;
}

export interface Registration {
  observer: Observer;
  options: ObserverOptions;
  /** In a transient registration, which follows a removed subtree until the next delivery: the one that it copies. */
  source?: Registration;
}

interface SlotSignal {
  /** From here on, a change needs a signal of its own. */
  settle(): void;
  fire(): void;
}

let observersMade = 0;
let isMicrotaskQueued = false;
const pending = new Set<Observer>();
const signals = new Map<TreeNode, SlotSignal>();

function notify(): void {
  isMicrotaskQueued = false;
  const observers = [...pending].sort((a, b) => a.age - b.age);
  const slotChanges = [...signals.values()];
  pending.clear();
  signals.clear();
  for (const signal of slotChanges) signal.settle();
  for (const observer of observers) observer.deliver();
  for (const signal of slotChanges) signal.fire();
}

function queueNotification(): void {
  if (isMicrotaskQueued) return;
  isMicrotaskQueued = true;
  host.describeNext('MutationObserver');
  host.queueMicrotask(notify);
}

export class Observer {
  readonly age = observersMade++;
  #queue: Change[] = [];
  #observed = new Set<TreeNode>();
  #followed = new Set<TreeNode>();

  constructor(private readonly callback: (changes: Change[]) => void) {}

  observe(node: TreeNode, options: ObserverOptions): void {
    const known = node.registrations?.find((each) => each.observer === this && !each.source);
    this.#observed.add(node);
    if (!known) return void (node.registrations ??= []).push({ observer: this, options });
    known.options = options;
    this.#drop(this.#followed, (each) => each.source === known);
  }

  follow(node: TreeNode, source: Registration): void {
    (node.registrations ??= []).push({ observer: this, options: source.options, source: source.source ?? source });
    this.#followed.add(node);
    this.#wake();
  }

  enqueue(change: Change): void {
    this.#queue.push(change);
    this.#wake();
  }

  take(): Change[] {
    return this.#queue.splice(0);
  }

  disconnect(): void {
    this.take();
    for (const nodes of [this.#observed, this.#followed]) {
      this.#drop(nodes, () => true);
      nodes.clear();
    }
  }

  deliver(): void {
    this.#drop(this.#followed, (each) => each.source);
    this.#followed.clear();
    if (this.#queue.length > 0) this.callback(this.take());
  }

  #wake(): void {
    pending.add(this);
    queueNotification();
  }

  #drop(nodes: Set<TreeNode>, test: (registration: Registration) => unknown): void {
    for (const node of nodes) {
      node.registrations = node.registrations?.filter((each) => each.observer !== this || !test(each));
    }
  }
}

export const isAnyoneObserving = (): boolean => observersMade > 0;

function wants({ options }: Registration, change: Change, isTarget: boolean): boolean {
  if (!options[change.type] || !(isTarget || options.subtree)) return false;
  if (change.type !== 'attributes' || !options.attributeFilter) return true;
  return !change.namespace && options.attributeFilter.includes(change.name as string);
}

/** https://dom.spec.whatwg.org/#queue-a-mutation-record */
export function record(change: Change): void {
  if (!isAnyoneObserving()) return;
  const wantsOldValue = new Map<Observer, boolean>();
  for (let node: TreeNode | null = change.target; node; node = node.parent) {
    for (const registration of node.registrations ?? []) {
      if (!wants(registration, change, node === change.target)) continue;
      const { observer, options } = registration;
      const asks = change.type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
      wantsOldValue.set(observer, asks || wantsOldValue.get(observer) === true);
    }
  }
  for (const [observer, asks] of wantsOldValue) observer.enqueue(asks ? change : { ...change, oldValue: null });
}

/** Those who watch a subtree go on watching a node that leaves it. */
export function followRemoved(node: TreeNode, parent: TreeNode): void {
  if (!isAnyoneObserving()) return;
  for (let ancestor: TreeNode | null = parent; ancestor; ancestor = ancestor.parent) {
    for (const each of ancestor.registrations ?? []) if (each.options.subtree) each.observer.follow(node, each);
  }
}

export const isSignalled = (slot: TreeNode) => signals.has(slot);

/** `slotchange` shares the observers' microtask. */
export function signalSlot(slot: TreeNode, signal: SlotSignal): void {
  signals.set(slot, signal);
  queueNotification();
}
