// https://dom.spec.whatwg.org/#shadow-tree-slots
import { signalSlot } from './observers';
import { watchers } from './reactions';
import {
  allBelow,
  attributeOf,
  childrenOf,
  createFragment,
  findBelow,
  isElement,
  perNode,
  rootOf,
  type ShadowNode,
  TEXT,
  type TreeNode,
} from './tree';
import { fireAt } from './wrappers';

export function slotOf(node: TreeNode): TreeNode | null {
  const shadow = node.parent?.shadow;
  if (!shadow || !(isElement(node) || node.type === TEXT)) return null;
  const name = attributeOf(node, 'slot') ?? '';
  return findBelow(shadow, (slot) => slot.tag === 'slot' && (attributeOf(slot, 'name') ?? '') === name);
}

export function assignedTo(slot: TreeNode): TreeNode[] {
  const { host } = rootOf(slot);
  return host ? childrenOf(host).filter((child) => slotOf(child) === slot) : [];
}

const lastAssigned = perNode((): TreeNode[] => []);

function signalChanges(shadow: TreeNode): void {
  for (const slot of allBelow(shadow, (node) => node.tag === 'slot')) {
    const [before, now] = [lastAssigned(slot), assignedTo(slot)];
    if (before.length === now.length && before.every((node, index) => node === now[index])) continue;
    before.splice(0, before.length, ...now);
    signalSlot(slot, () => fireAt(slot, 'slotchange', { bubbles: true }));
  }
}

export function attachShadow(host: TreeNode, mode: string): ShadowNode {
  watchers.slotsMayChange ??= (node) => {
    for (const tree of [node.shadow, node.parent?.shadow, rootOf(node)]) if (tree?.host) signalChanges(tree);
  };
  return (host.shadow = Object.assign(createFragment(host.document), { host, mode, isConnected: host.isConnected }));
}
