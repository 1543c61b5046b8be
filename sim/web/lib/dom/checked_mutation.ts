// Tree changes that a program asks for, with Chrome's errors. `opening` names the method.
import { host } from './host';
import { addAttribute, insert, replace } from './mutation';
import { asOneOperation, watchers } from './reactions';
import {
  createElement,
  createFragment,
  createText,
  DOCTYPE,
  DOCUMENT,
  type DocumentNode,
  ELEMENT,
  FRAGMENT,
  isElement,
  childrenOf,
  lineOf,
  seenAttributes,
  TEXT,
  TreeNode,
} from './tree';
import { nodeIn } from './wrappers';

export function fail(opening: string, name: string, message: string): never {
  throw host.domException(opening + message, `${name}Error`);
}

/** https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity */
export function checkHierarchy(opening: string, node: TreeNode, parent: TreeNode, leaving: TreeNode[] = []): void {
  const reject = (message: string) => fail(opening, 'HierarchyRequest', message);
  if (![ELEMENT, DOCUMENT, FRAGMENT].includes(parent.type)) reject('This node type does not support this method.');
  if (node === parent || ((node.first || node.shadow) && lineOf(parent).includes(node))) {
    reject('The new child element contains the parent.');
  }
  if (node.type === DOCUMENT || node.type === (parent.type === DOCUMENT ? TEXT : DOCTYPE)) {
    const parentName = parent.tag.toUpperCase() || parent.name;
    reject(`Nodes of type '${node.name}' may not be inserted inside nodes of type '${parentName}'.`);
  }
  if (parent.type !== DOCUMENT) return;
  const staying = childrenOf(parent).filter((child) => !leaving.includes(child));
  const coming = node.type === FRAGMENT ? childrenOf(node) : [node];
  if ([...staying, ...coming].filter(isElement).length > 1) reject('Only one element on document allowed.');
}

export function checkedInsert(opening: string, node: TreeNode, parent: TreeNode, next: TreeNode | null): void {
  checkHierarchy(opening, node, parent);
  if (next && next.parent !== parent) {
    fail(opening, 'NotFound', 'The node before which the new node is to be inserted is not a child of this node.');
  }
  insert(node, parent, next);
}

export function checkedReplace(opening: string, child: TreeNode, node: TreeNode, parent: TreeNode): void {
  checkHierarchy(opening, node, parent, [child]);
  if (child.parent !== parent) fail(opening, 'NotFound', 'The node to be replaced is not a child of this node.');
  replace(child, node, parent);
}

/** https://dom.spec.whatwg.org/#convert-nodes-into-a-node */
export function asOneNode(opening: string, values: unknown[], document: DocumentNode): TreeNode {
  const nodes = values.map((value) => nodeIn(value) ?? createText(document, `${value}`));
  if (nodes.length === 1) return nodes[0];
  const fragment = createFragment(document);
  asOneOperation(() => nodes.forEach((node) => checkedInsert(opening, node, fragment, null)));
  return fragment;
}

/** https://dom.spec.whatwg.org/#concept-node-clone. The caller runs the reactions. */
export function clone(source: TreeNode, document: DocumentNode, isDeep: boolean): TreeNode {
  const created: TreeNode[] = [];
  const copyOf = (node: TreeNode, owner: DocumentNode): TreeNode => {
    const { type, name, namespace } = node;
    const copy = isElement(node) ? createElement(owner, name, namespace) : new TreeNode(type, owner, name);
    copy.prefix = node.prefix;
    copy.data = node.data;
    copy.isSpent = node.isSpent;
    for (const attribute of seenAttributes(node)) addAttribute(copy, { ...attribute });
    watchers.cloned?.(node, copy);
    created.push(copy);
    if (!isDeep) return copy;
    const into = copy.content ?? copy;
    for (const child of childrenOf(node.content ?? node)) insert(copyOf(child, into.document), into);
    return copy;
  };
  const copy = copyOf(source, document);
  for (const node of created) watchers.mayUpgrade?.(node);
  return copy;
}
