// https://dom.spec.whatwg.org/#interface-node
import { checkedInsert, checkedReplace, clone, fail } from '../checked_mutation';
import { type Event, eventState, isHiddenFrom, type Stop } from '../event';
import { listenerAdded, nextStop } from '../event_target';
import { host } from '../host';
import { failed } from '../idl';
import { detach, remove, setData, setText } from '../mutation';
import { description } from '../../internal/describe';
import { runReactions } from '../reactions';
import { baseUrlOf } from '../reflection';
import {
  allBelow,
  attributeOf,
  childrenOf,
  contains,
  DOCTYPE,
  DOCUMENT,
  hasData,
  isElement,
  lineOf,
  perNode,
  qualifiedName,
  retarget,
  rootOf,
  seek,
  type ShadowNode,
  TEXT,
  textOf,
  type TreeNode,
  words,
} from '../tree';
import { nodeArgument, nodeIn, nodeKey, wrap, Wrapper } from '../wrappers';

const childNodesOf = perNode((node) => require<typeof import('./collections')>('./collections').childList(node));

export const nodeNameOf = (node: TreeNode) => (node.tag ? qualifiedName(node).toUpperCase() : qualifiedName(node));

function areEqual(a: TreeNode, b: TreeNode): boolean {
  if (a.type !== b.type || nodeNameOf(a) !== nodeNameOf(b) || a.data !== b.data) return false;
  if (a.childCount !== b.childCount || a.attributes.length !== b.attributes.length) return false;
  const others = childrenOf(b);
  return (
    a.attributes.every(({ name, value }) => attributeOf(b, name) === value) &&
    childrenOf(a).every((child, index) => areEqual(child, others[index]))
  );
}

const position = { disconnected: 33, preceding: 2, following: 4, contains: 8, containedBy: 16 };

export class NodeMembers extends Wrapper {
  get nodeType() {
    return this[nodeKey].type;
  }

  get nodeName() {
    return nodeNameOf(this[nodeKey]);
  }

  get baseURI() {
    return baseUrlOf(this[nodeKey].document);
  }

  get isConnected() {
    return this[nodeKey].isConnected;
  }

  get ownerDocument() {
    return this[nodeKey].type === DOCUMENT ? null : wrap(this[nodeKey].document);
  }

  get parentNode() {
    return wrap(this[nodeKey].parent);
  }

  get parentElement() {
    const { parent } = this[nodeKey];
    return parent && isElement(parent) ? wrap(parent) : null;
  }

  get childNodes() {
    return childNodesOf(this[nodeKey]);
  }

  get firstChild() {
    return wrap(this[nodeKey].first);
  }

  get lastChild() {
    return wrap(this[nodeKey].last);
  }

  get previousSibling() {
    return wrap(this[nodeKey].previous);
  }

  get nextSibling() {
    return wrap(this[nodeKey].next);
  }

  get nodeValue() {
    return hasData(this[nodeKey]) ? this[nodeKey].data : null;
  }

  set nodeValue(value) {
    if (hasData(this[nodeKey])) setData(this[nodeKey], `${value ?? ''}`);
  }

  get textContent() {
    return [DOCUMENT, DOCTYPE].includes(this[nodeKey].type) ? null : textOf(this[nodeKey]);
  }

  set textContent(value) {
    const node = this[nodeKey];
    const text = `${value ?? ''}`;
    if (hasData(node)) setData(node, text);
    else if (node.type !== DOCUMENT && node.type !== DOCTYPE) setText(node, text);
  }

  hasChildNodes() {
    return this[nodeKey].first !== null;
  }

  getRootNode(options?: { composed?: boolean }) {
    return wrap(options?.composed ? lineOf(this[nodeKey]).at(-1) : rootOf(this[nodeKey]));
  }

  contains(other: unknown) {
    return (other ?? null) !== null && contains(this[nodeKey], nodeArgument(failed('contains', 'Node'), other));
  }

  isSameNode(other: unknown) {
    return this === other;
  }

  isEqualNode(other: unknown) {
    const node = nodeIn(other);
    return node !== undefined && areEqual(this[nodeKey], node);
  }

  compareDocumentPosition(other: unknown) {
    const mine = lineOf(this[nodeKey]).reverse();
    const theirs = lineOf(nodeArgument(failed('compareDocumentPosition', 'Node'), other)).reverse();
    if (mine[0] !== theirs[0]) return position.disconnected | position.following;
    if (this === other) return 0;
    const fork = mine.findIndex((node, index) => node !== theirs[index]);
    if (fork < 0) return position.containedBy | position.following;
    if (!theirs[fork]) return position.contains | position.preceding;
    return seek(mine[fork], 'next', (node) => node === theirs[fork]) ? position.following : position.preceding;
  }

  appendChild(child: unknown) {
    const opening = failed('appendChild', 'Node');
    checkedInsert(opening, nodeArgument(opening, child), this[nodeKey], null);
    return child;
  }

  insertBefore(child: unknown, next: unknown) {
    const opening = failed('insertBefore', 'Node');
    const node = nodeArgument(opening, child);
    checkedInsert(opening, node, this[nodeKey], (next ?? null) === null ? null : nodeArgument(opening, next, 2));
    return child;
  }

  replaceChild(child: unknown, old: unknown) {
    const opening = failed('replaceChild', 'Node');
    const node = nodeArgument(opening, child);
    checkedReplace(opening, nodeArgument(opening, old, 2), node, this[nodeKey]);
    return old;
  }

  removeChild(child: unknown) {
    const opening = failed('removeChild', 'Node');
    const node = nodeArgument(opening, child);
    if (node.parent !== this[nodeKey]) fail(opening, 'NotFound', 'The node to be removed is not a child of this node.');
    detach(node);
    return child;
  }

  cloneNode(isDeep = false) {
    const node = this[nodeKey];
    if (node.type === DOCUMENT || node.host) host.refuse(`cloning a ${node.host ? 'shadow root' : 'document'}`);
    const copy = clone(node, node.document, Boolean(isDeep));
    runReactions();
    return wrap(copy);
  }

  normalize() {
    for (const text of allBelow(this[nodeKey], (node) => node.type === TEXT)) {
      if (text.data === '') remove(text);
      while (text.next?.type === TEXT) {
        if (text.next.data) setData(text, text.data + text.next.data);
        remove(text.next);
      }
    }
  }

  /** https://dom.spec.whatwg.org/#get-the-parent */
  [nextStop](event: Event, { target }: Stop, origin: object): Stop | null {
    const node = this[nodeKey];
    const { type, composed } = event[eventState];
    if (node.type === DOCUMENT) {
      const window = type === 'load' ? undefined : node.document.browsing?.window;
      return window ? { at: window, target } : null;
    }
    if (node.host) {
      const start = nodeIn(origin) as TreeNode;
      if (!composed && rootOf(start) === node) return null;
      return { at: wrap(node.host), target: wrap(retarget(start, node.host)) };
    }
    const slot = node.parent?.shadow && require<typeof import('../slots')>('../slots').slotOf(node);
    return node.parent && { at: wrap(slot ?? node.parent), target };
  }

  [isHiddenFrom](other: object | null): boolean {
    const inSight = lineOf(nodeIn(other));
    return lineOf(this[nodeKey]).some((node) => (node as ShadowNode).mode === 'closed' && !inSight.includes(node));
  }

  /** As the DevTools protocol names a node. */
  [description](): string {
    const node = this[nodeKey];
    const id = attributeOf(node, 'id');
    const classes = words(attributeOf(node, 'class')).map((name) => `.${name}`);
    return `${node.name}${id ? `#${id}` : ''}${classes.join('')}`;
  }

  [listenerAdded](type: string): void {
    this[nodeKey].document.browsing?.listenerAdded(this[nodeKey], type);
  }
}
