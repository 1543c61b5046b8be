// NodeList and HTMLCollection, and the indexing that other lists share.
import { ownProxy } from '../../internal/surface';
import { charge, rates } from '../../internal/work';
import { instanceOf } from '../interfaces';
import { attributeOf, changes, findBelow, isElement, perNode, seek, type Test, type TreeNode } from '../tree';
import { wrap } from '../wrappers';

export interface Items {
  count(): number;
  at(index: number): unknown;
  named?(name: string): unknown;
  put?(index: number, item: unknown): void;
}

export const itemsKey = Symbol('items');

const indexIn = (key: string | symbol) => (typeof key === 'string' && /^(?:0|[1-9]\d*)$/.test(key) ? Number(key) : -1);

/** Adds the items as properties. */
export function withItems<Target extends object>(target: Target, items: Items): Target {
  const lookUp = (key: string | symbol) => {
    charge(rates.listItem);
    const index = indexIn(key);
    if (index >= 0) return items.at(index) ?? undefined;
    return typeof key === 'string' && !(key in target) ? (items.named?.(key) ?? undefined) : undefined;
  };
  const { put } = items;
  return ownProxy(target, {
    set:
      put &&
      ((_, key, value, receiver) =>
        indexIn(key) < 0 ? Reflect.set(target, key, value, receiver) : (put(indexIn(key), value), true)),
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

type After = (node: TreeNode | undefined) => TreeNode | null;
type Change = keyof typeof changes;

/** Walks a list only as far as it is read, and afresh whenever `version` has moved. */
function walker(after: After, version: () => number): (index: number) => TreeNode[] {
  let known: TreeNode[] = [];
  let isComplete = false;
  let seenAt = -1;
  return (index) => {
    if (seenAt !== version()) [known, isComplete, seenAt] = [[], false, version()];
    while (!isComplete && known.length <= index) {
      const node = after(known.at(-1));
      if (node) known.push(node);
      else isComplete = true;
    }
    return known;
  };
}

/** `after` gives the first member, or the one after the given one. Only that kind of change can alter the list. */
export function liveItems(after: After, change: Change) {
  const upTo = walker(after, () => changes[change]);
  return {
    count: () => upTo(Infinity).length,
    at: (index: number) => wrap(upTo(index)[index]),
    all: () => upTo(Infinity),
    /** A start of the list that includes this index, if the list does. */
    upTo,
  };
}

/** Their number is known, so each is found from the nearer end. */
function childItems(parent: TreeNode, test: Test, count: () => number): ReturnType<typeof liveItems> {
  const version = () => parent.childChanges;
  const forwards = walker((node) => seek(node ? node.next : parent.first, 'next', test), version);
  const backwards = walker((node) => seek(node ? node.previous : parent.last, 'previous', test), version);
  const at = (index: number) => {
    const fromEnd = count() - 1 - index;
    return wrap(index <= fromEnd ? forwards(index)[index] : backwards(fromEnd)[fromEnd]);
  };
  return { count, at, all: () => forwards(Infinity), upTo: forwards };
}

export const isNamed = (element: TreeNode, name: string) =>
  name !== '' && (attributeOf(element, 'id') === name || attributeOf(element, 'name') === name);

function collection(items: ReturnType<typeof liveItems>, type = 'HTMLCollection'): object {
  return listOf(type, { ...items, named: (name) => wrap(items.all().find((node) => isNamed(node, name))) });
}

export const staticList = (nodes: TreeNode[], type = 'NodeList') =>
  listOf(type, { count: () => nodes.length, at: (index) => wrap(nodes[index]) });

export const childList = (parent: TreeNode) =>
  listOf(
    'NodeList',
    childItems(parent, Boolean, () => parent.childCount),
  );

export const childElements = (parent: TreeNode) => collection(childItems(parent, isElement, () => parent.elementCount));

const listsOf = perNode(() => new Map<string, object>());

/** Asking again with the same key gives the same list. */
export function elementsBelow(root: TreeNode, key: string, test: Test, change: Change, type?: string): object {
  const lists = listsOf(root);
  const after: After = (node) => findBelow(root, test, node);
  if (!lists.has(key)) lists.set(key, collection(liveItems(after, change), type));
  return lists.get(key) as object;
}

export class Indexed {
  declare [itemsKey]: Items;

  get length() {
    return this[itemsKey].count();
  }

  item(index: number) {
    return this[itemsKey].at(index >>> 0) ?? null;
  }
}

/** Gives a class of members, which has a length and items, the iterator of arrays and these of their methods. */
export function makeIterable({ prototype }: { prototype: object }, ...borrowed: (keyof unknown[])[]): void {
  for (const key of [Symbol.iterator, ...borrowed] as const) {
    Object.defineProperty(prototype, key, { value: Array.prototype[key], writable: true, configurable: true });
  }
}

/** Gives it the members of `Indexed` too. */
export function makeList(members: { prototype: object }, ...borrowed: (keyof unknown[])[]): void {
  Object.defineProperties(members.prototype, Object.getOwnPropertyDescriptors(Indexed.prototype));
  makeIterable(members, ...borrowed);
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
