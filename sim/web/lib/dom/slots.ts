// https://dom.spec.whatwg.org/#shadow-tree-slots
import { isSignalled, signalSlot } from './observers';
import { watchers } from './reactions';
import {
  allBelow,
  attributeOf,
  childrenOf,
  createFragment,
  isElement,
  perNode,
  rootOf,
  type ShadowNode,
  TEXT,
  type TreeNode,
} from './tree';
import { fireAt } from './wrappers';

const slotsIn = (shadow: TreeNode) => (shadow.slots ??= allBelow(shadow, (node) => node.tag === 'slot'));

export function slotOf(node: TreeNode): TreeNode | null {
  const shadow = node.parent?.shadow;
  if (!shadow || !(isElement(node) || node.type === TEXT)) return null;
  const name = attributeOf(node, 'slot') ?? '';
  return slotsIn(shadow).find((slot) => (attributeOf(slot, 'name') ?? '') === name) ?? null;
}

export function assignedTo(slot: TreeNode): TreeNode[] {
  const { host } = rootOf(slot);
  return host ? childrenOf(host).filter((child) => slotOf(child) === slot) : [];
}

const lastAssigned = perNode(() => ({ nodes: [] as TreeNode[] }));

function signalChanges(shadow: TreeNode): void {
  for (const slot of slotsIn(shadow)) {
    if (isSignalled(slot)) continue;
    const [last, now] = [lastAssigned(slot), assignedTo(slot)];
    if (last.nodes.length === now.length && last.nodes.every((node, index) => node === now[index])) continue;
    signalSlot(slot, {
      settle: () => void (last.nodes = assignedTo(slot)),
      fire: () => fireAt(slot, 'slotchange', { bubbles: true }),
    });
  }
}

export function attachShadow(host: TreeNode, mode: string): ShadowNode {
  watchers.slotsMayChange ??= (node) => {
    for (const tree of [node.shadow, node.parent?.shadow, rootOf(node)]) if (tree?.host) signalChanges(tree);
  };
  return (host.shadow = Object.assign(createFragment(host.document), { host, mode, isConnected: host.isConnected }));
}
