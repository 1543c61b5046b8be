// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions
import { host } from './host';
import type { DocumentNode, TreeNode } from './tree';

const queues = new Map<TreeNode, (() => void)[]>();
let elements: TreeNode[] = [];

export function enqueueReaction(element: TreeNode, run: () => void): void {
  const queue = queues.get(element);
  if (queue) queue.push(run);
  else queues.set(element, [run]);
  elements.push(element);
}

export function enqueueCallback(element: TreeNode, name: string, args: unknown[] = []): void {
  const callback = element.definition?.callbacks[name];
  if (callback) enqueueReaction(element, () => host.call(callback, element.wrapper, args));
}

export const dropReactions = (element: TreeNode) => void queues.get(element)?.splice(0);

let holds = 0;

/** For an operation that is made of others: the reactions wait for the whole of it. */
export function asOneOperation(run: () => void): void {
  holds++;
  try {
    run();
  } finally {
    holds--;
  }
}

/** Every operation that the program can ask for ends with this. */
export function runReactions(): void {
  if (elements.length === 0 || holds > 0) return;
  const due = elements;
  elements = [];
  for (const element of due) {
    for (let run; (run = queues.get(element)?.shift());) run();
    queues.delete(element);
  }
}

/** Filled in by the features that need to hear of every change, once a page uses them. */
export const watchers: {
  mayUpgrade?(element: TreeNode): void;
  createCustom?(document: DocumentNode, name: string): TreeNode | undefined;
  slotsMayChange?(node: TreeNode): void;
  willRemoveFocus?(element: TreeNode): void;
  attributeChanged?(element: TreeNode, name: string, old: string | null): void;
  inserted?(root: TreeNode, parent: TreeNode): void;
  removed?(root: TreeNode, parent: TreeNode): void;
  cloned?(source: TreeNode, copy: TreeNode): void;
} = {};
