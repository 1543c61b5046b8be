// https://dom.spec.whatwg.org/#mutation-algorithms. These trust their arguments; checked_mutation.ts checks a program's.
import { charge, rates } from '../internal/work';
import { followRemoved, record } from './observers';
import { enqueueCallback, runReactions, watchers } from './reactions';
import {
  type Attribute,
  attributeOf,
  changes,
  childrenOf,
  createText,
  type DocumentNode,
  findAttribute,
  FRAGMENT,
  isElement,
  isExposedByName,
  lineOf,
  localNameOf,
  TreeNode,
  walk,
} from './tree';

export const stepsOf = (node: TreeNode) => node.document.browsing?.stepsOf(node);

function touch(node: TreeNode, changed: TreeNode[]): void {
  changes.ofAnything++;
  if (node.isConnected) node.document.browsing?.invalidate(node, changed);
  watchers.slotsMayChange?.(node);
}

/** Gives the number of elements that then have the key. */
function file(index: Map<string, Set<TreeNode>>, key: string, element: TreeNode, isPresent: boolean): number {
  const holders = index.get(key) ?? new Set();
  if (isPresent) index.set(key, holders.add(element));
  else if (holders.delete(element) && holders.size === 0) index.delete(key);
  return holders.size;
}

function indexId(element: TreeNode, id: string | null, isPresent: boolean): void {
  const { ids, browsing } = element.document;
  if (id && file(ids, id, element, isPresent) === Number(isPresent)) browsing?.idChanged(id, isPresent);
}

function indexName(element: TreeNode, name: string | null, isPresent: boolean): void {
  if (!name) return;
  file(element.document.names, name, element, isPresent);
  if (isExposedByName(element)) element.document.browsing?.nameChanged(name);
}

/** https://dom.spec.whatwg.org/#concept-node-adopt, for a node with no parent. */
export function moveTo(document: DocumentNode, root: TreeNode): void {
  const old = root.document;
  if (old === document) return;
  walk(root, (node) => {
    node.document = document;
    if (node.content) moveTo(document.forTemplates, node.content);
    if (node.definition) enqueueCallback(node, 'adoptedCallback', [old.wrapper, document.wrapper]);
    for (const { name, value } of node.attributes) if (!old.browsing) tellPage(node, name, null, value);
  });
}

const tableParts = new Set(['thead', 'tbody', 'tfoot', 'tr']);

function countChild(node: TreeNode, parent: TreeNode, sign: 1 | -1): void {
  charge(rates.linking);
  parent.childCount += sign;
  parent.childChanges++;
  if (!isElement(node)) return;
  parent.elementCount += sign;
  if (tableParts.has(node.tag)) changes.ofRows++;
  changes.ofElements++;
  changes.ofClasses++;
  for (let above = node.slotCount > 0 ? parent : null; above; above = above.parent) {
    above.slotCount += sign * node.slotCount;
    above.slots = undefined;
  }
}

function link(node: TreeNode, parent: TreeNode, next: TreeNode | null): void {
  const previous = next ? next.previous : parent.last;
  node.parent = parent;
  node.previous = previous;
  node.next = next;
  if (previous) previous.next = node;
  else parent.first = node;
  if (next) next.previous = node;
  else parent.last = node;
  countChild(node, parent, 1);
}

function unlink(node: TreeNode, parent: TreeNode): void {
  if (node.previous) node.previous.next = node.next;
  else parent.first = node.next;
  if (node.next) node.next.previous = node.previous;
  else parent.last = node.previous;
  node.parent = node.previous = node.next = null;
  countChild(node, parent, -1);
}

function connect(node: TreeNode, withSteps: TreeNode[]): void {
  charge(rates.connecting);
  node.isConnected = true;
  if (!isElement(node)) return;
  indexId(node, attributeOf(node, 'id'), true);
  indexName(node, attributeOf(node, 'name'), true);
  if (findAttribute(node, 'form')) node.document.hasFormAttributes = true;
  if (node.definition) enqueueCallback(node, 'connectedCallback');
  else watchers.mayUpgrade?.(node);
  if (findAttribute(node, 'autofocus')) node.document.browsing?.offerFocus(node);
  if (stepsOf(node)?.connected) withSteps.push(node);
}

function disconnect(node: TreeNode): void {
  node.isConnected = false;
  if (!isElement(node)) return;
  indexId(node, attributeOf(node, 'id'), false);
  indexName(node, attributeOf(node, 'name'), false);
  if (node.definition) enqueueCallback(node, 'disconnectedCallback');
  stepsOf(node)?.disconnected?.(node);
}

/** https://dom.spec.whatwg.org/#concept-node-remove */
export function remove(node: TreeNode, isQuiet = false): void {
  const { focused } = node.document;
  if (focused && lineOf(focused).includes(node)) watchers.willRemoveFocus?.(focused);
  const { parent, previous, next } = node;
  if (!parent) return;
  if (!isQuiet) record({ type: 'childList', target: parent, removed: [node], previous, next });
  followRemoved(node, parent);
  unlink(node, parent);
  touch(parent, [node]);
  if (node.isConnected) walk(node, disconnect);
  if (isQuiet) return;
  watchers.removed?.(node, parent);
  stepsOf(parent)?.childrenChanged?.(parent);
}

/** Takes a node from its parent, or a fragment's children from the fragment. */
function release(node: TreeNode): TreeNode[] {
  if (node.type !== FRAGMENT) return (remove(node), [node]);
  const children = childrenOf(node);
  if (children.length > 0) record({ type: 'childList', target: node, removed: children });
  for (const child of children) remove(child, true);
  return children;
}

/** Puts parentless nodes before `next`, and tells observers of them and of `removed` in one record. */
function splice(parent: TreeNode, added: TreeNode[], next: TreeNode | null, removed: TreeNode[]): void {
  if (added.length + removed.length === 0) return;
  // A blur listener may have moved it.
  if (next && next.parent !== parent) next = null;
  const previous = next ? next.previous : parent.last;
  const withSteps: TreeNode[] = [];
  for (const node of removed) watchers.removed?.(node, parent);
  for (const node of added) {
    moveTo(parent.document, node);
    link(node, parent, next);
    if (parent.isConnected) walk(node, (each) => connect(each, withSteps));
    watchers.inserted?.(node, parent);
  }
  touch(parent, added);
  record({ type: 'childList', target: parent, added, removed, previous, next });
  stepsOf(parent)?.childrenChanged?.(parent);
  for (const element of withSteps) if (element.isConnected) stepsOf(element)?.connected?.(element);
}

/** https://dom.spec.whatwg.org/#concept-node-insert */
export function insert(node: TreeNode, parent: TreeNode, next: TreeNode | null = null): void {
  if (next === node) next = node.next;
  splice(parent, release(node), next, []);
  runReactions();
}

/** https://dom.spec.whatwg.org/#concept-node-replace */
export function replace(child: TreeNode, node: TreeNode, parent: TreeNode): void {
  const next = child.next === node ? node.next : child.next;
  const added = release(node);
  const removed = child.parent ? [child] : [];
  remove(child, true);
  splice(parent, added, next, removed);
  runReactions();
}

/** https://dom.spec.whatwg.org/#concept-node-replace-all */
export function replaceAll(parent: TreeNode, node: TreeNode | null): void {
  const added = node ? release(node) : [];
  const removed = childrenOf(parent);
  for (const child of removed) remove(child, true);
  splice(parent, added, null, removed);
  runReactions();
}

export function detach(node: TreeNode): void {
  remove(node);
  runReactions();
}

export function setText(parent: TreeNode, text: string): void {
  replaceAll(parent, text ? createText(parent.document, text) : null);
}

export function setData(node: TreeNode, data: string): void {
  record({ type: 'characterData', target: node, oldValue: node.data });
  node.data = data;
  if (node.isConnected) node.document.browsing?.invalidate(node, [node]);
  if (node.parent) stepsOf(node.parent)?.childrenChanged?.(node.parent);
}

function tellPage(element: TreeNode, name: string, old: string | null, value: string | null): void {
  const { browsing } = element.document;
  if (!browsing) return;
  if (name.startsWith('on')) browsing.handlerChanged(element, name.slice(2), value);
  else if (name === 'style' && value) browsing.styled(value);
  else browsing.stepsOf(element)?.attributeChanged?.(element, name, old, value);
}

/** https://dom.spec.whatwg.org/#handle-attribute-changes */
function attributeChanged(element: TreeNode, attribute: Attribute, old: string | null, value: string | null): void {
  charge(rates.attribute);
  const { name, namespace } = attribute;
  if (name === 'class') changes.ofClasses++;
  record({ type: 'attributes', target: element, name: localNameOf(attribute), namespace, oldValue: old });
  if (element.isConnected) {
    const index = name === 'id' ? indexId : name === 'name' ? indexName : undefined;
    index?.(element, old, false);
    index?.(element, value, true);
    if (name === 'form') element.document.hasFormAttributes = true;
  }
  touch(element, name === 'style' ? [element] : []);
  if (element.definition?.observedAttributes.includes(name)) {
    enqueueCallback(element, 'attributeChangedCallback', [name, old, value, namespace ?? null]);
  }
  watchers.attributeChanged?.(element, name, old);
  tellPage(element, name, old, value);
  if (lineOf(element.document.focused).includes(element)) element.document.browsing?.checkFocus();
}

/** For an element that is being made: the reactions wait for the rest of it. */
export function addAttribute(element: TreeNode, attribute: Attribute): void {
  const { attributes } = element;
  if (element.isStyleUnseen && attributes.at(-1)?.name === 'style') attributes.splice(-1, 0, attribute);
  else attributes.push(attribute);
  attributeChanged(element, attribute, null, attribute.value);
}

/** Null removes it. */
export function setAttribute(element: TreeNode, name: string, value: string | null, namespace?: string): void {
  const attribute = findAttribute(element, name);
  if (attribute) {
    const old = attribute.value;
    if (value === null) element.attributes.splice(element.attributes.indexOf(attribute), 1);
    else attribute.value = value;
    attributeChanged(element, attribute, old, value);
  } else if (value !== null) addAttribute(element, { name, value, namespace });
  runReactions();
}

export const setFlag = (element: TreeNode, name: string, isOn: unknown) =>
  setAttribute(element, name, isOn ? '' : null);
