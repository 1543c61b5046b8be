// https://dom.spec.whatwg.org/#interface-treewalker, forwards only.
import { instanceOf } from '../interfaces';
import { following, seek, type TreeNode } from '../tree';
import { nodeArgument, wrap } from '../wrappers';

const walkKey = Symbol('walk');
const [accept, reject, skip] = [1, 2, 3];

interface Walk {
  root: TreeNode;
  current: TreeNode;
  whatToShow: number;
  filter: object | null;
}

export const treeWalker = (root: TreeNode, whatToShow: number, filter: object | null) =>
  instanceOf('TreeWalker', { [walkKey]: { root, current: root, whatToShow, filter } });

function judge({ whatToShow, filter }: Walk, node: TreeNode): number {
  if (!(whatToShow & (1 << (node.type - 1)))) return skip;
  if (!filter) return accept;
  return Number(
    typeof filter === 'function' ? filter(wrap(node)) : (filter as { acceptNode: Callback }).acceptNode(wrap(node)),
  );
}

export class TreeWalkerMembers {
  declare [walkKey]: Walk;

  get root() {
    return wrap(this[walkKey].root);
  }

  get currentNode() {
    return wrap(this[walkKey].current);
  }

  set currentNode(node) {
    this[walkKey].current = nodeArgument(`Failed to set the 'currentNode' property on 'TreeWalker': `, node);
  }

  nextNode() {
    const walk = this[walkKey];
    for (let node = following(walk.current, walk.root); node;) {
      const verdict = judge(walk, node);
      if (verdict === accept) return wrap((walk.current = node));
      node = following(verdict === reject ? (seek(node, 'last', (each) => !each.last) as TreeNode) : node, walk.root);
    }
    return null;
  }
}
