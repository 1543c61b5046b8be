// The elements that a user's click may have hit. Each has the same effect as its parent until the page could tell them
// apart, and only then need the page be run again with it.
import { hasListener } from '../dom/event_target';
import { takesFocusByItself } from '../dom/focus';
import { hasAttribute, type TreeNode } from '../dom/tree';
import { isHeard } from '../dom/wrappers';

const page = binding('page');

const listensFor = (type: string, { wrapper }: TreeNode) => wrapper && hasListener(wrapper, type);
const actsOnClicks = (node: TreeNode) =>
  takesFocusByItself(node) || hasAttribute(node, 'tabindex') || /^(?:a|dialog|img|label)$/.test(node.tag);

export class Rivals {
  readonly hit: TreeNode;
  readonly #question: string;
  readonly #all: TreeNode[];
  readonly #parents: (TreeNode | null | undefined)[];
  /** With their answers. */
  readonly #undoubted: Map<TreeNode, number>;

  /** The first is the guess, and holds the others. */
  constructor(question: string, all: TreeNode[]) {
    [this.#question, this.#all] = [question, all];
    this.#parents = all.map((node) => node.parent);
    this.#undoubted = new Map(all.slice(1).map((node, index) => [node, index + 1]));
    this.hit = all[page.guess(question, 1) % all.length];
  }

  readonly doubt = (node: TreeNode): void => {
    const answer = this.#undoubted.get(node);
    if (answer !== undefined) page.doubt(this.#question, answer);
    this.#undoubted.delete(node);
  };

  readonly doubtAll = (): void => this.#doubtIf(() => true);

  #doubtIf(test: (node: TreeNode, answer: number) => unknown): void {
    for (const [node, answer] of this.#undoubted) if (test(node, answer)) this.doubt(node);
  }

  doubtListenersOf(type: string): void {
    this.#doubtIf((node) => listensFor(type, node));
  }

  isHeard(type: string): boolean {
    return isHeard(this.#all[0], type) || this.#all.some((node) => listensFor(type, node));
  }

  /** Those that would act on a click now, or that have been moved. */
  doubtActive(): void {
    if (this.#undoubted.size > 0 && this.#all.some((node) => node.shadow)) this.doubtAll();
    this.#doubtIf((node, answer) => actsOnClicks(node) || node.parent !== this.#parents[answer]);
  }
}
