// The tree as plain data. A program sees it only through wrappers, which are made when it first asks for one.
import { charge, rates } from '../internal/work';
import type { Definition } from './custom_elements';
import type { Registration } from './observers';
import type { Browsing } from './steps';

export const ELEMENT = 1;
export const TEXT = 3;
export const COMMENT = 8;
export const DOCUMENT = 9;
export const DOCTYPE = 10;
export const FRAGMENT = 11;

export const HTML = 'http://www.w3.org/1999/xhtml';
export const SVG = 'http://www.w3.org/2000/svg';

export interface Attribute {
  /** With its prefix, if it has one. */
  name: string;
  value: string;
  namespace?: string;
}

export class TreeNode {
  parent: TreeNode | null = null;
  first: TreeNode | null = null;
  last: TreeNode | null = null;
  previous: TreeNode | null = null;
  next: TreeNode | null = null;
  childCount = 0;
  elementCount = 0;
  /** How often a child has come or gone. */
  childChanges = 0;
  /** The `<slot>` elements among it and its descendants. */
  slotCount: number;
  /** A shadow root's, in tree order. Unset when one comes or goes. */
  slots?: TreeNode[];
  isConnected = false;
  /** An HTML element's name, and empty for any other node. */
  readonly tag: string;
  prefix: string | null = null;
  data = '';
  attributes: Attribute[] = [];
  /** Chrome adds the attribute for `element.style` only when that is looked at. Until then it stays the last. */
  isStyleUnseen = false;
  /** A template's. */
  content?: TreeNode;
  shadow?: ShadowNode;
  /** A shadow root's. */
  host?: TreeNode;
  wrapper?: object;
  registrations?: Registration[];
  /** Null if its constructor failed. */
  definition?: Definition | null;
  /** The parser has not yet reached its end tag. */
  isBeingParsed = false;
  /** A script that has started, or that never may. */
  isSpent = false;
  /** A script that the parser did not make, and whose `async` was never set. */
  isAsyncByDefault = true;
  /** Of its start tag in the page's file, from 0. */
  line = 0;

  constructor(
    readonly type: number,
    public document: DocumentNode,
    readonly name: string,
    readonly namespace: string | null = null,
  ) {
    charge(rates.node);
    this.tag = namespace === HTML ? name : '';
    this.slotCount = Number(this.tag === 'slot');
  }
}

export interface ShadowNode extends TreeNode {
  host: TreeNode;
  mode: string;
}

export class DocumentNode extends TreeNode {
  /** Absent in a document that no window shows. */
  browsing?: Browsing;
  url = 'about:blank';
  /** An iframe without a URL of its own has its parent's. */
  baseUrl?: string;
  mode = 'no-quirks';
  readyState = 'complete';
  currentScript: TreeNode | null = null;
  focused: TreeNode | null = null;
  /** What the user last pressed. */
  pointedAt?: TreeNode;
  /** Is told when it matters whether the pointer is on that element. */
  doubtPointing?: (element: TreeNode) => void;
  /** The text field that holds the selection, even after it has lost the focus. */
  caretIn: TreeNode | null = null;
  /** The open modal dialogs, topmost last. */
  modals: TreeNode[] = [];
  /** The connected elements that have each id, in no order. */
  readonly ids = new Map<string, Set<TreeNode>>();
  /** The same for each `name`. */
  readonly names = new Map<string, Set<TreeNode>>();
  /** Whether an element has ever had a `form` attribute while connected. */
  hasFormAttributes = false;
  #forTemplates?: DocumentNode;

  constructor() {
    super(DOCUMENT, undefined as never, '#document');
    this.document = this;
    this.isConnected = true;
  }

  get forTemplates(): DocumentNode {
    return this.browsing ? (this.#forTemplates ??= new DocumentNode()) : this;
  }
}

/** The top window's document, which owns what a constructor such as `new Text()` makes. */
export const shown = {} as { document: DocumentNode };

/** Counts the changes of all trees, so that a live list can tell when it is stale. Each counts all of those before it. */
export const changes = { ofRows: 0, ofElements: 0, ofClasses: 0, ofAnything: 0 };

export const createFragment = (document: DocumentNode) => new TreeNode(FRAGMENT, document, '#document-fragment');

export function createData(document: DocumentNode, type: number, data: string): TreeNode {
  const node = new TreeNode(type, document, type === TEXT ? '#text' : '#comment');
  node.data = data;
  return node;
}

export const createText = (document: DocumentNode, data: string) => createData(document, TEXT, data);

export function createElement(document: DocumentNode, name: string, namespace: string | null = HTML): TreeNode {
  const element = new TreeNode(ELEMENT, document, name, namespace);
  if (element.tag === 'input' || element.tag === 'option') require('./control_changes');
  if (element.tag === 'template') element.content = createFragment(document.forTemplates);
  return element;
}

export type Test = (node: TreeNode) => unknown;

export const isElement = (node: TreeNode): boolean => node.type === ELEMENT;
export const hasData = (node: TreeNode): boolean => node.type === TEXT || node.type === COMMENT;
export const qualifiedName = (node: TreeNode): string => (node.prefix ? `${node.prefix}:${node.name}` : node.name);
export const words = (text: string | null | undefined): string[] => text?.match(/[^ \t\n\f\r]+/g) ?? [];

export function findAttribute(element: TreeNode, name: string): Attribute | undefined {
  for (const attribute of element.attributes) if (attribute.name === name) return attribute;
}

export function seenAttributes(element: TreeNode): Attribute[] {
  element.isStyleUnseen = false;
  return element.attributes;
}

export const attributeOf = (element: TreeNode, name: string) => findAttribute(element, name)?.value ?? null;
export const hasAttribute = (element: TreeNode, name: string) => findAttribute(element, name) !== undefined;
export const localNameOf = ({ name, namespace }: Attribute) => (namespace ? name.slice(name.indexOf(':') + 1) : name);

export function childrenOf(parent: TreeNode): TreeNode[] {
  const children = [];
  for (let child = parent.first; child; child = child.next) children.push(child);
  return children;
}

/** The first that passes, from `start` on along one link. */
export function seek(
  start: TreeNode | null,
  link: 'next' | 'previous' | 'parent' | 'last',
  test: Test,
): TreeNode | null {
  while (start && !test(start)) start = start[link];
  return start;
}

export const closest = (node: TreeNode | null, tag: string) => seek(node, 'parent', (each) => each.tag === tag);

/** The next in tree order, below `root`. */
export function following(node: TreeNode, root: TreeNode): TreeNode | null {
  charge(rates.visit);
  if (node.first) return node.first;
  for (let at: TreeNode | null = node; at && at !== root; at = at.parent) if (at.next) return at.next;
  return null;
}

/** The first that passes, below `root` and after `start`. */
export function findBelow(root: TreeNode, test: Test, start = root): TreeNode | null {
  let node = following(start, root);
  while (node && !test(node)) node = following(node, root);
  return node;
}

export function allBelow(root: TreeNode, test: Test): TreeNode[] {
  const found = [];
  for (let node = findBelow(root, test); node; node = findBelow(root, test, node)) found.push(node);
  return found;
}

/** Visits the root and all below it, shadow trees included. */
export function walk(root: TreeNode, visit: (node: TreeNode) => void): void {
  for (let node: TreeNode | null = root; node; node = following(node, root)) {
    visit(node);
    if (node.shadow) walk(node.shadow, visit);
  }
}

export function rootOf(node: TreeNode): TreeNode {
  while (node.parent) node = node.parent;
  return node;
}

/** The node and its ancestors, through shadow roots to their hosts. */
export function lineOf(node: TreeNode | null | undefined): TreeNode[] {
  const line = [];
  for (; node; node = node.parent ?? node.host) line.push(node);
  return line;
}

export function isPointedAt(element: TreeNode): boolean {
  element.document.doubtPointing?.(element);
  return lineOf(element.document.pointedAt).includes(element);
}

export const contains = (outer: TreeNode, inner: TreeNode | null) => !!seek(inner, 'parent', (node) => node === outer);

/** https://dom.spec.whatwg.org/#retarget */
export function retarget(node: TreeNode, seenFrom: TreeNode | undefined): TreeNode {
  const root = rootOf(node);
  return !root.host || lineOf(seenFrom).includes(root) ? node : retarget(root.host, seenFrom);
}

export function textOf(node: TreeNode): string {
  if (hasData(node)) return node.data;
  return allBelow(node, (each) => each.type === TEXT).reduce((text, each) => text + each.data, '');
}

export function elementById(root: TreeNode, id: string): TreeNode | null {
  if (root.isConnected) {
    const candidates = root.document.ids.get(id);
    if (!candidates) return null;
    const [only] = candidates;
    if (candidates.size === 1) return contains(root, only.parent) ? only : null;
  }
  return id ? findBelow(root, (node) => attributeOf(node, 'id') === id) : null;
}

/** Whether its `name` makes it a property of the window and the document. */
export const isExposedByName = (element: TreeNode) => /^(?:form|img|embed|object)$/.test(element.tag);

export const documentElementOf = (document: TreeNode) => seek(document.first, 'next', isElement);

export const sectionOf = (document: TreeNode, tag: 'head' | 'body') =>
  seek(documentElementOf(document)?.first ?? null, 'next', (node) => node.tag === tag);

/** Makes a piece of state for each node that needs it. */
export function perNode<State extends object>(make: (node: TreeNode) => State): (node: TreeNode) => State {
  const states = new WeakMap<TreeNode, State>();
  return (node) => {
    let state = states.get(node);
    if (state === undefined) states.set(node, (state = make(node)));
    return state;
  };
}

/** Keeps an answer about each node for as long as `version` stays the same. */
export function remembered<Answer>(version: (node: TreeNode) => number, find: (node: TreeNode) => Answer) {
  const answers = new WeakMap<TreeNode, { asOf: number; answer: Answer }>();
  return (node: TreeNode): Answer => {
    let known = answers.get(node);
    if (known?.asOf !== version(node)) answers.set(node, (known = { asOf: version(node), answer: find(node) }));
    return known.answer;
  };
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

const namesBelow = remembered(
  () => changes.ofAnything,
  (root) => groupBy(allBelow(root, isElement), (element) => attributeOf(element, 'name')),
);

/** The elements of a whole tree that have this `name` and pass, in no order. */
export function* elementsNamed(root: TreeNode, name: string, test: Test): Generator<TreeNode> {
  const named = (root.isConnected ? root.document.names : namesBelow(root)).get(name);
  for (const element of named ?? []) if (test(element) && rootOf(element) === root) yield element;
}

const positionsBelow = remembered(
  () => changes.ofElements,
  (root) => new Map(allBelow(root, isElement).map((element, position) => [element, position])),
);

/** The elements must be in one tree. */
export function inTreeOrder([...elements]: Iterable<TreeNode>): TreeNode[] {
  if (elements.length < 2) return elements;
  const positions = positionsBelow(rootOf(elements[0]));
  return elements.sort((one, other) => Number(positions.get(one)) - Number(positions.get(other)));
}
