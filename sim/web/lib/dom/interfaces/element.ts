// https://dom.spec.whatwg.org/#interface-element
import { checkedInsert, checkedReplace, fail } from '../checked_mutation';
import { failed } from '../idl';
import { createElement, createText, isElement, perNode, rootOf, seek, type ShadowNode, type TreeNode } from '../tree';
import { nodeArgument, nodeKey, wrap, Wrapper } from '../wrappers';
import { selectorFor } from './mixins';
import { nodeNameOf } from './node';

const markup = () => require<typeof import('../markup')>('../markup');
const slots = () => require<typeof import('../slots')>('../slots');
export const unmeasured = (name: string) => require<typeof import('../unmeasured')>('../unmeasured').unmeasured(name);

const classListOf = perNode((node) => require<typeof import('./token_list')>('./token_list').tokenList(node, 'class'));

const shadowHosts = /-|^(?:article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

function placeNear(
  opening: string,
  element: TreeNode,
  where: unknown,
): [parent: TreeNode | null, next: TreeNode | null] {
  switch (`${where}`.toLowerCase()) {
    case 'beforebegin':
      return [element.parent, element];
    case 'afterbegin':
      return [element, element.first];
    case 'beforeend':
      return [element, null];
    case 'afterend':
      return [element.parent, element.next];
  }
  const message = `The value provided ('${where}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`;
  return fail(opening, 'Syntax', message);
}

function parseFor(parent: TreeNode, text: unknown): TreeNode {
  const context = isElement(parent) && parent.tag !== 'html' ? parent : createElement(parent.document, 'body');
  return markup().parseFragment(`${text}`, context);
}

export class ElementMembers extends Wrapper {
  get namespaceURI() {
    return this[nodeKey].namespace;
  }

  get prefix() {
    return this[nodeKey].prefix;
  }

  get localName() {
    return this[nodeKey].name;
  }

  get tagName() {
    return nodeNameOf(this[nodeKey]);
  }

  get classList() {
    return classListOf(this[nodeKey]);
  }

  set classList(value) {
    Object.assign(classListOf(this[nodeKey]), { value });
  }

  get outerHTML() {
    return markup().markupOf(this[nodeKey], true);
  }

  set outerHTML(value) {
    const { parent } = this[nodeKey];
    const opening = `Failed to set the 'outerHTML' property on 'Element': `;
    if (parent) checkedReplace(opening, this[nodeKey], parseFor(parent, value ?? ''), parent);
  }

  get shadowRoot() {
    const { shadow } = this[nodeKey];
    return shadow?.mode === 'open' ? wrap(shadow) : null;
  }

  get assignedSlot() {
    const slot = slots().slotOf(this[nodeKey]);
    return slot && (rootOf(slot) as ShadowNode).mode === 'open' ? wrap(slot) : null;
  }

  attachShadow(init?: { mode?: unknown }) {
    const element = this[nodeKey];
    const opening = failed('attachShadow', 'Element');
    const mode = `${init?.mode}`;
    if (mode !== 'open' && mode !== 'closed') {
      const flaw =
        init?.mode === undefined
          ? 'Required member is undefined'
          : `The provided value '${mode}' is not a valid enum value of type ShadowRootMode`;
      throw new TypeError(`${opening}Failed to read the 'mode' property from 'ShadowRootInit': ${flaw}.`);
    }
    if (!shadowHosts.test(element.tag)) fail(opening, 'NotSupported', 'This element does not support attachShadow');
    if (element.shadow)
      fail(opening, 'NotSupported', 'Shadow root cannot be created on a host which already hosts a shadow tree.');
    return wrap(slots().attachShadow(element, mode));
  }

  get scrollHeight() {
    return unmeasured('Element.scrollHeight');
  }

  get scrollTop() {
    return unmeasured('Element.scrollTop');
  }

  set scrollTop(_) {
    this[nodeKey].document.browsing?.scroll();
  }

  scrollTo() {
    return this[nodeKey].document.browsing?.scroll();
  }

  scrollIntoView() {
    return this[nodeKey].document.browsing?.scroll();
  }

  matches(selector: unknown) {
    return Boolean(selectorFor('matches', this[nodeKey], selector)(this[nodeKey]));
  }

  closest(selector: unknown) {
    return wrap(seek(this[nodeKey], 'parent', selectorFor('closest', this[nodeKey], selector)));
  }

  insertAdjacentElement(where: unknown, element: unknown) {
    const opening = failed('insertAdjacentElement', 'Element');
    const node = nodeArgument(opening, element, 2, 'Element');
    const [parent, next] = placeNear(opening, this[nodeKey], where);
    if (parent) checkedInsert(opening, node, parent, next);
    return parent && element;
  }

  insertAdjacentText(where: unknown, text: unknown) {
    const opening = failed('insertAdjacentText', 'Element');
    const [parent, next] = placeNear(opening, this[nodeKey], where);
    if (parent) checkedInsert(opening, createText(parent.document, `${text}`), parent, next);
  }

  insertAdjacentHTML(where: unknown, text: unknown) {
    const opening = failed('insertAdjacentHTML', 'Element');
    const [parent, next] = placeNear(opening, this[nodeKey], where);
    if (!parent || parent === parent.document) fail(opening, 'NoModificationAllowed', 'The element has no parent.');
    checkedInsert(opening, parseFor(parent, text), parent, next);
  }
}
