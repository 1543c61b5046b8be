// Selector matching. A lone id, class or tag needs no parser; css-select is loaded for anything else.
import type { Options } from 'css-select';
import { charge, rates } from '../internal/work';
import { fail } from './checked_mutation';
import { host } from './host';
import {
  attributeOf,
  childrenOf,
  elementById,
  findBelow,
  groupBy,
  hasAttribute,
  isElement,
  isPointedAt,
  lineOf,
  remembered,
  seek,
  type Test,
  TEXT,
  textOf,
  type TreeNode,
  words,
} from './tree';

const controls = () => require<typeof import('./controls')>('./controls');

/** Pseudo-classes that depend on state which attributes do not show. */
const stateful: Record<string, (element: TreeNode) => boolean> = {
  checked: (element) => controls().isCheckedOrSelected(element),
  disabled: (element) => controls().isDisabled(element),
  focus: (element) => element.document.focused === element,
  'focus-within': (element) => lineOf(element.document.focused).includes(element),
  defined: (element) => !element.tag.includes('-') || Boolean(element.definition),
  empty: (element) => !seek(element.first, 'next', (child) => isElement(child) || (child.type === TEXT && child.data)),
  pointed: isPointedAt,
  root: (element) => element.parent === element.document,
};

// css-select lets only a string replace one of its own, so each goes by a second name.
const pseudos = Object.fromEntries(
  Object.entries(stateful).flatMap(([name, test]) => [
    [name, `:state-${name}`],
    [`state-${name}`, test],
  ]),
);

const unmodelled =
  /::[\w-]+|:(?:hover|active|focus-visible|target|(?:user-)?(?:in)?valid|(?:in|out-of)-range|indeterminate|default|placeholder-shown|read-(?:only|write)|modal|open|popover-open|fullscreen|autofill|host|dir|state|before|after)(?![\w-])|\|(?!=)/;
/** What css-select takes and a browser does not. */
const nonstandard =
  /:(?:i?contains|selected|checkbox|file|password|radio|reset|image|submit|parent|header|button|input|text|matches)(?![\w-])|!=|<|^\s*(?:[>+~]|$)|[>+~,]\s*$|[#.]-?\d/;

/** css-select asks once for each of them. */
const siblingsUnder = remembered((parent) => parent.childChanges, childrenOf);

const nameOf = (element: TreeNode) => element.tag || element.name.toLowerCase();

/** Where each child element stands among all of them, or among those of its name, and how many those are. */
const positionsBy = (kindOf: (element: TreeNode) => string) =>
  remembered(
    (parent) => parent.childChanges,
    (parent) => {
      const positions = new Map<TreeNode, [before: number, after: number]>();
      for (const kind of groupBy(childrenOf(parent).filter(isElement), kindOf).values()) {
        kind.forEach((element, index) => positions.set(element, [index, kind.length - 1 - index]));
      }
      return positions;
    },
  );
const [amongAll, amongType] = [positionsBy(() => ''), positionsBy(nameOf)];

/** For `:nth-child` and its like, from 0. tools/compile/patches.mjs has css-select ask this. */
function positionOf(element: TreeNode, fromEnd: boolean, ofType: boolean): number {
  const position = element.parent && (ofType ? amongType : amongAll)(element.parent).get(element);
  return position ? position[fromEnd ? 1 : 0] : 0;
}

const adapter: Options<TreeNode, TreeNode>['adapter'] & { positionOf: typeof positionOf } = {
  positionOf,
  isTag: (node): node is TreeNode => (charge(rates.selectorTest), isElement(node)),
  getAttributeValue: (element, name) => element.attributes.find((each) => each.name.toLowerCase() === name)?.value,
  hasAttrib: (element, name) => hasAttribute(element, name) || adapter.getAttributeValue(element, name) !== undefined,
  getChildren: childrenOf,
  getName: nameOf,
  getParent: (node) => node.parent,
  getSiblings: (node) => (node.parent ? siblingsUnder(node.parent) : [node]),
  prevElementSibling: (node) => seek(node.previous, 'previous', isElement),
  getText: textOf,
  removeSubsets: (nodes) => nodes,
};

export function hasClasses(element: TreeNode, names: string[]): boolean {
  const given = attributeOf(element, 'class') ?? '';
  return names.every((name) => given === name || (given.includes(name) && words(given).includes(name)));
}

export const hasTagName = (element: TreeNode, name: string): boolean =>
  isElement(element) && (name === '*' || element.name === (element.tag ? name.toLowerCase() : name));

function compileWithPackage(opening: string, selector: string, scope: TreeNode): Test {
  const invalid = () => fail(opening, 'Syntax', `'${selector}' is not a valid selector.`);
  if (selector === '') fail(opening, 'Syntax', 'The provided selector is empty.');
  const bare = selector.replace(/\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'/g, 'x');
  const feature = unmodelled.exec(bare);
  if (feature) host.refuse(`the selector ${feature[0]}`);
  if (nonstandard.test(bare)) invalid();
  const { compile } = require<typeof import('css-select')>('css-select');
  const options = { adapter, pseudos, cacheResults: false, relativeSelector: false };
  try {
    return compile(selector, options, isElement(scope) ? [scope] : undefined);
  } catch {
    return invalid();
  }
}

const compiled = new Map<string, Test>();

const lonePart = /^([#.]?)([a-zA-Z_][\w-]*)$/;

export function compileSelector(opening: string, selector: string, scope: TreeNode): Test {
  const [, sign, name] = lonePart.exec(selector) ?? [];
  if (sign === '#') return (node) => attributeOf(node, 'id') === name;
  if (sign === '.') return (node) => hasClasses(node, [name]);
  if (name) return (node) => hasTagName(node, name);
  const test = compiled.get(selector) ?? compileWithPackage(opening, selector, scope);
  if (!selector.includes(':scope')) compiled.set(selector, test);
  return test;
}

export function firstMatch(opening: string, selector: string, root: TreeNode): TreeNode | null {
  const [, sign, id] = lonePart.exec(selector) ?? [];
  return sign === '#' ? elementById(root, id) : findBelow(root, compileSelector(opening, selector, root));
}

/** As a style sheet has it: a bad one matches nothing, and a `feature` that is not modelled is taken to hold. */
export function compileForSheet(selector: string, scope: TreeNode): { test: Test; feature?: string } {
  const known = selector.replace(/:hover\b/g, ':state-pointed');
  const feature = unmodelled.exec(known)?.[0];
  if (/::|:before|:after/.test(known)) return { test: () => false };
  let test: Test | undefined;
  const compile = (): Test => {
    try {
      return compileSelector('', known.replace(new RegExp(unmodelled, 'g'), ':is(*)'), scope);
    } catch {
      return () => false;
    }
  };
  return { test: (node) => isElement(node) && (test ??= compile())(node), feature };
}
