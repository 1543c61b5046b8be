// Members that several kinds of node share.
import { asOneNode, checkedInsert, checkedReplace, checkHierarchy } from '../checked_mutation';
import { failed } from '../idl';
import { detach, replaceAll, setText } from '../mutation';
import { allBelow, childrenOf, DOCUMENT, isElement, perNode, seek, type TreeNode, words } from '../tree';
import { nodeIn, nodeKey, wrap, Wrapper } from '../wrappers';

const collections = () => require<typeof import('./collections')>('./collections');
const selectors = () => require<typeof import('../selectors')>('../selectors');
const markup = () => require<typeof import('../markup')>('../markup');

const openingFor = (method: string, node: TreeNode) =>
  failed(method, isElement(node) ? 'Element' : node.type === DOCUMENT ? 'Document' : 'DocumentFragment');

export const selectorFor = (method: string, node: TreeNode, selector: unknown) =>
  selectors().compileSelector(openingFor(method, node), `${selector}`, node);

const elementsOf = perNode((node) => collections().childElements(node));

/** Adds the values as children of `parent`, before the node that `findNext` gives once they have left their places. */
function add(method: string, parent: TreeNode | null, values: unknown[], findNext: () => TreeNode | null): void {
  if (!parent) return;
  const opening = openingFor(method, parent);
  const node = asOneNode(opening, values, parent.document);
  checkedInsert(opening, node, parent, findNext());
}

export class ParentNode extends Wrapper {
  get children() {
    return elementsOf(this[nodeKey]);
  }

  get firstElementChild() {
    return wrap(seek(this[nodeKey].first, 'next', isElement));
  }

  get lastElementChild() {
    return wrap(seek(this[nodeKey].last, 'previous', isElement));
  }

  get childElementCount() {
    return this[nodeKey].elementCount;
  }

  append(...values: unknown[]) {
    add('append', this[nodeKey], values, () => null);
  }

  prepend(...values: unknown[]) {
    add('prepend', this[nodeKey], values, () => this[nodeKey].first);
  }

  replaceChildren(...values: unknown[]) {
    const parent = this[nodeKey];
    const opening = openingFor('replaceChildren', parent);
    const node = asOneNode(opening, values, parent.document);
    checkHierarchy(opening, node, parent, childrenOf(parent));
    replaceAll(parent, node);
  }

  querySelector(selector: unknown) {
    const root = this[nodeKey];
    return wrap(selectors().firstMatch(openingFor('querySelector', root), `${selector}`, root));
  }

  querySelectorAll(selector: unknown) {
    return collections().staticList(allBelow(this[nodeKey], selectorFor('querySelectorAll', this[nodeKey], selector)));
  }
}

const firstNotAmong = (start: TreeNode | null, link: 'next' | 'previous', values: unknown[]) =>
  seek(start, link, (node) => !values.some((value) => nodeIn(value) === node));

export class ChildNode extends Wrapper {
  get previousElementSibling() {
    return wrap(seek(this[nodeKey].previous, 'previous', isElement));
  }

  get nextElementSibling() {
    return wrap(seek(this[nodeKey].next, 'next', isElement));
  }

  before(...values: unknown[]) {
    const { parent } = this[nodeKey];
    const previous = firstNotAmong(this[nodeKey].previous, 'previous', values);
    add('before', parent, values, () => (previous ? previous.next : (parent as TreeNode).first));
  }

  after(...values: unknown[]) {
    const next = firstNotAmong(this[nodeKey].next, 'next', values);
    add('after', this[nodeKey].parent, values, () => next);
  }

  replaceWith(...values: unknown[]) {
    const old = this[nodeKey];
    const { parent } = old;
    if (!parent) return;
    const opening = failed('replaceWith', 'Element');
    const next = firstNotAmong(old.next, 'next', values);
    const node = asOneNode(opening, values, old.document);
    if (old.parent === parent) checkedReplace(opening, old, node, parent);
    else checkedInsert(opening, node, parent, next);
  }

  remove() {
    detach(this[nodeKey]);
  }
}

export class Searchable extends Wrapper {
  getElementsByTagName(name: unknown) {
    const { hasTagName } = selectors();
    const tag = `${name}`;
    return collections().elementsBelow(this[nodeKey], `tag ${tag}`, (node) => hasTagName(node, tag), 'ofElements');
  }

  getElementsByClassName(text: unknown) {
    const { hasClasses } = selectors();
    const given = `${text}`;
    const names = words(given);
    const test = (node: TreeNode) => names.length > 0 && hasClasses(node, names);
    return collections().elementsBelow(this[nodeKey], `class ${given}`, test, 'ofClasses');
  }
}

/** Elements whose content is parsed in some special way, even if it is plain text. */
const fussy = /^(?:html|head|table|thead|tbody|tfoot|tr|colgroup|frameset|template)$/;

export class WithInnerHtml extends Wrapper {
  get innerHTML() {
    return markup().markupOf(this[nodeKey], false);
  }

  set innerHTML(value) {
    const node = this[nodeKey];
    const text = value === null ? '' : `${value}`;
    if (!/[<&\r\0]/.test(text) && !fussy.test(node.tag)) setText(node, text);
    else replaceAll(node.content ?? node, markup().parseFragment(text, node.host ?? node));
  }
}
