// An element's attributes, as a program reaches them.
import { fail } from '../checked_mutation';
import { failed } from '../idl';
import { instanceOf } from '../interfaces';
import { setAttribute, setFlag } from '../mutation';
import {
  type Attribute,
  attributeOf,
  findAttribute,
  hasAttribute,
  localNameOf,
  perNode,
  seenAttributes,
  type TreeNode,
} from '../tree';
import { nodeKey, wrap, Wrapper } from '../wrappers';
import { type Items, itemsKey, listOf, makeList } from './collections';

function nameIn(element: TreeNode, given: unknown): string {
  const name = element.tag ? `${given}`.toLowerCase() : `${given}`;
  if (name === 'style') seenAttributes(element);
  return name;
}

function checkedName(method: string, element: TreeNode, name: unknown): string {
  if (/^[^\s/>=\0]+$/.test(`${name}`)) return nameIn(element, name);
  return fail(failed(method, 'Element'), 'InvalidCharacter', `'${name}' is not a valid attribute name.`);
}

const findInNamespace = (element: TreeNode, namespace: unknown, name: unknown) =>
  element.attributes.find((each) => each.namespace === (namespace || undefined) && localNameOf(each) === `${name}`);

const attrKey = Symbol('attribute');
const attrs = new WeakMap<Attribute, object>();

function wrapAttribute(owner: TreeNode, attribute: Attribute | undefined): object | null {
  if (!attribute) return null;
  if (!attrs.has(attribute)) attrs.set(attribute, instanceOf('Attr', { [attrKey]: { owner, attribute } }));
  return attrs.get(attribute) as object;
}

const attributeMapOf = perNode((element) =>
  listOf('NamedNodeMap', {
    count: () => seenAttributes(element).length,
    at: (index) => wrapAttribute(element, seenAttributes(element)[index]),
    named: (name) => wrapAttribute(element, findAttribute(element, nameIn(element, name))),
  }),
);

export class WithAttributes extends Wrapper {
  get attributes() {
    return attributeMapOf(this[nodeKey]);
  }

  hasAttributes() {
    return seenAttributes(this[nodeKey]).length > 0;
  }

  getAttributeNames() {
    return seenAttributes(this[nodeKey]).map(({ name }) => name);
  }

  getAttribute(name: unknown) {
    return attributeOf(this[nodeKey], nameIn(this[nodeKey], name));
  }

  hasAttribute(name: unknown) {
    return hasAttribute(this[nodeKey], nameIn(this[nodeKey], name));
  }

  setAttribute(name: unknown, value: unknown) {
    setAttribute(this[nodeKey], checkedName('setAttribute', this[nodeKey], name), `${value}`);
  }

  removeAttribute(name: unknown) {
    setAttribute(this[nodeKey], nameIn(this[nodeKey], name), null);
  }

  toggleAttribute(given: unknown, force?: unknown) {
    const name = checkedName('toggleAttribute', this[nodeKey], given);
    const wasOn = hasAttribute(this[nodeKey], name);
    const isOn = force === undefined ? !wasOn : Boolean(force);
    if (isOn !== wasOn) setFlag(this[nodeKey], name, isOn);
    return isOn;
  }

  getAttributeNode(name: unknown) {
    return wrapAttribute(this[nodeKey], findAttribute(this[nodeKey], nameIn(this[nodeKey], name)));
  }

  getAttributeNS(namespace: unknown, name: unknown) {
    return findInNamespace(this[nodeKey], namespace, name)?.value ?? null;
  }

  hasAttributeNS(namespace: unknown, name: unknown) {
    return findInNamespace(this[nodeKey], namespace, name) !== undefined;
  }

  setAttributeNS(namespace: unknown, name: unknown, value: unknown) {
    setAttribute(this[nodeKey], `${name}`, `${value}`, namespace ? `${namespace}` : undefined);
  }

  removeAttributeNS(namespace: unknown, name: unknown) {
    const attribute = findInNamespace(this[nodeKey], namespace, name);
    if (attribute) setAttribute(this[nodeKey], attribute.name, null);
  }
}

export class AttributeMapMembers {
  declare [itemsKey]: Items;

  getNamedItem(name: unknown) {
    return this[itemsKey].named?.(`${name}`);
  }
}

makeList(AttributeMapMembers);

export class AttrMembers {
  declare [attrKey]: { owner: TreeNode; attribute: Attribute };

  get nodeType() {
    return 2;
  }

  get name() {
    return this[attrKey].attribute.name;
  }

  get nodeName() {
    return this.name;
  }

  get localName() {
    return localNameOf(this[attrKey].attribute);
  }

  get namespaceURI() {
    return this[attrKey].attribute.namespace ?? null;
  }

  get specified() {
    return true;
  }

  get ownerElement() {
    const { owner, attribute } = this[attrKey];
    return owner.attributes.includes(attribute) ? wrap(owner) : null;
  }

  get value() {
    return this[attrKey].attribute.value;
  }

  set value(value) {
    if (this.ownerElement) setAttribute(this[attrKey].owner, this.name, `${value}`);
    else this[attrKey].attribute.value = `${value}`;
  }

  get nodeValue() {
    return this.value;
  }

  get textContent() {
    return this.value;
  }
}
