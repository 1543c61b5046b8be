// NodeList and HTMLCollection, and the indexing that other lists share.
import { ownProxy } from '../../internal/surface';
import { instanceOf } from '../interfaces';
import { attributeOf, changes, findBelow, isElement, seek, type Test, type TreeNode } from '../tree';
import { wrap } from '../wrappers';

export interface Items {
  count(): number;
  at(index: number): unknown;
  named?(name: string): unknown;
}

export const itemsKey = Symbol('items');

const indexIn = (key: string | symbol) => (typeof key === 'string' && /^(?:0|[1-9]\d*)$/.test(key) ? Number(key) : -1);

/** Adds the items as read-only properties. */
export function withItems<Target extends object>(target: Target, items: Items): Target {
  const lookUp = (key: string | symbol) => {
    if (indexIn(key) >= 0) return items.at(indexIn(key)) ?? undefined;
    return typeof key === 'string' && !(key in target) ? (items.named?.(key) ?? undefined) : undefined;
  };
  return ownProxy(target, {
    get: (_, key, receiver) => lookUp(key) ?? Reflect.get(target, key, receiver),
    has: (_, key) => key in target || lookUp(key) !== undefined,
    ownKeys: () => [...Array.from({ length: items.count() }, (_, index) => `${index}`), ...Reflect.ownKeys(target)],
    getOwnPropertyDescriptor(_, key) {
      const value = indexIn(key) >= 0 ? lookUp(key) : undefined;
      return value === undefined
        ? Reflect.getOwnPropertyDescriptor(target, key)
        : { value, enumerable: true, configurable: true };
    },
  });
}

export const listOf = (type: string, items: Items, fields = {}): object =>
  withItems(instanceOf(type, { ...fields, [itemsKey]: items }), items);

/** `after` gives the first member, or the one after the given one. The list is walked only as far as it is read. */
export function liveItems(after: (node: TreeNode | undefined) => TreeNode | null) {
  let known: TreeNode[] = [];
  let isComplete = false;
  let seenAt = -1;
  const upTo = (index: number): TreeNode[] => {
    if (seenAt !== changes.count) [known, isComplete, seenAt] = [[], false, changes.count];
    while (!isComplete && known.length <= index) {
      const node = after(known.at(-1));
      if (node) known.push(node);
      else isComplete = true;
    }
    return known;
  };
  return {
    count: () => upTo(Infinity).length,
    at: (index: number) => wrap(upTo(index)[index]),
    all: () => upTo(Infinity),
  };
}

export const isNamed = (element: TreeNode, name: string) =>
  name !== '' && (attributeOf(element, 'id') === name || attributeOf(element, 'name') === name);

function collection(after: Parameters<typeof liveItems>[0], type = 'HTMLCollection'): object {
  const items = liveItems(after);
  return listOf(type, { ...items, named: (name) => wrap(items.all().find((node) => isNamed(node, name))) });
}

export const staticList = (nodes: TreeNode[], type = 'NodeList') =>
  listOf(type, { count: () => nodes.length, at: (index) => wrap(nodes[index]) });

export const childList = (parent: TreeNode) =>
  listOf('NodeList', { ...liveItems((node) => (node ? node.next : parent.first)), count: () => parent.childCount });

export const childElements = (parent: TreeNode) =>
  collection((node) => seek(node ? node.next : parent.first, 'next', isElement));

export const elementsBelow = (root: TreeNode, test: Test, type?: string) =>
  collection((node) => findBelow(root, test, node), type);

export class Indexed {
  declare [itemsKey]: Items;

  get length() {
    return this[itemsKey].count();
  }

  item(index: number) {
    return this[itemsKey].at(index >>> 0) ?? null;
  }
}

/** Gives a class of members those of `Indexed`, and these of arrays. */
export function makeList({ prototype }: { prototype: object }, ...borrowed: (keyof unknown[])[]): void {
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(Indexed.prototype));
  for (const key of [Symbol.iterator, ...borrowed] as const) {
    Object.defineProperty(prototype, key, { value: Array.prototype[key], writable: true, configurable: true });
  }
}

export class NodeListMembers {}

export class CollectionMembers {
  declare [itemsKey]: Items;

  namedItem(name: unknown) {
    return this[itemsKey].named?.(`${name}`) ?? null;
  }
}

makeList(NodeListMembers, 'forEach', 'entries', 'keys', 'values');
makeList(CollectionMembers);
