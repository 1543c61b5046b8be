// Which declaration wins on an element, for the few properties that decide whether and how its text is drawn:
// https://drafts.csswg.org/css-cascade/#cascade-sort
import { host } from './host';
import { allBelow, attributeOf, hasAttribute, lineOf, perNode, rootOf, type Test, type TreeNode } from './tree';

interface Declaration {
  property: string;
  value: string;
  /** Importance, then specificity. */
  weight: number;
  matches: Test;
  /** What it hangs on that is not modelled, such as a media query. */
  doubt?: string;
}

/** A node of the parser's tree, in which nested rules have been lifted out. */
type Parsed =
  | { type: 'decl'; props: string; children: string }
  | { type: 'rule' | '@media' | '@keyframes'; props: string[]; children: Parsed[] | string };

const important = /\s*!\s*important$/;
const [inlineWeight, importantWeight] = [1e9, 1e10];

/** The text of a `<style>`, or what a `<link>` has loaded. */
const sheetOf = perNode((): { text?: string; declarations?: Declaration[] } => ({}));

let sheetsSet = 0;
/** In tree order, as of that count. */
const ownersBelow = perNode(() => ({ asOf: 0, owners: [] as TreeNode[] }));

/** Also whenever the element is connected again. */
export function setSheet(owner: TreeNode, text: string): void {
  Object.assign(sheetOf(owner), { text, declarations: undefined });
  sheetsSet++;
}

function sheetsBelow(root: TreeNode): TreeNode[] {
  const known = ownersBelow(root);
  if (known.asOf !== sheetsSet) known.owners = allBelow(root, ({ tag }) => tag === 'style' || tag === 'link');
  known.asOf = sheetsSet;
  return known.owners.filter((owner) => owner.isConnected && !hasAttribute(owner, 'disabled'));
}

function specificityOf(selector: string): number {
  const bare = selector.replace(/:where\([^)]*\)|:(?:not|is|has)(?=\()|\\./g, '').replace(/\[.*?\]|:nth.*?\)/g, '.x');
  const count = (pattern: RegExp) => bare.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e6 + count(/[.:]/g) * 1e3 + count(/(?<![\w#.:-])[a-z]/gi);
}

function declaration(property: string, given: string, weight: number, matches: Test, doubt?: string): Declaration {
  const value = given.trim().toLowerCase();
  return {
    property: property.toLowerCase(),
    value: value.replace(important, ''),
    weight: weight + (important.test(value) ? importantWeight : 0),
    matches,
    doubt: doubt ?? /var\(|^(?:revert|unset|initial)/.exec(value)?.[0],
  };
}

function collect(owner: TreeNode, nodes: Parsed[], selectors: string[], doubt?: string): Declaration[] {
  const { compileForSheet } = require<typeof import('./selectors')>('./selectors');
  return nodes.flatMap(({ type, props, children }) => {
    if (type === 'decl') {
      return selectors.map((selector) => {
        const { test, feature } = compileForSheet(selector, owner);
        return declaration(props, children, specificityOf(selector), test, doubt ?? feature);
      });
    }
    if (typeof children === 'string' || type === '@keyframes' || `${props}` === 'print') return [];
    if (type === 'rule') return collect(owner, children, props, doubt);
    return collect(owner, children, selectors, /^(?:all|screen)$/.test(`${props}`) ? doubt : `${type} ${props}`);
  });
}

function declarationsIn(owner: TreeNode): Declaration[] {
  const sheet = sheetOf(owner);
  if (sheet.declarations) return sheet.declarations;
  const children = require<{ compile(css: string): Parsed[] }>('stylis').compile(sheet.text ?? '');
  const props = [attributeOf(owner, 'media') || 'all'];
  return (sheet.declarations = collect(owner, [{ type: '@media', props, children }], []));
}

export type Cascade = (
  element: TreeNode,
  property: string,
  meaning?: (value?: string) => unknown,
) => string | undefined;

/**
 * Gives the lookup for the page as it is now. `meaning` is what the caller makes of a value: the run is refused if a
 * rule in doubt could change that. Sheets are parsed only if one of them matches `mentions`.
 */
export function cascade(mentions: RegExp): Cascade {
  const byRoot = new Map<TreeNode, Map<string, Declaration[]>>();
  const fromSheets = (root: TreeNode) => {
    const owners = sheetsBelow(root);
    const matter = owners.some((owner) => mentions.test(sheetOf(owner).text ?? ''));
    const byProperty = new Map<string, Declaration[]>();
    for (const each of matter ? owners.flatMap(declarationsIn) : []) {
      if (!byProperty.get(each.property)?.push(each)) byProperty.set(each.property, [each]);
    }
    return byProperty;
  };
  // An element is asked about once for each of its descendants.
  const byElement = new Map<TreeNode, Record<string, Declaration[]>>();
  const rank = (element: TreeNode, property: string) => {
    const root = rootOf(element);
    if (!byRoot.has(root)) byRoot.set(root, fromSheets(root));
    const ranked =
      byRoot
        .get(root)
        ?.get(property)
        ?.filter((each) => each.matches(element)) ?? [];
    for (const [, key, value] of attributeOf(element, 'style')?.matchAll(/([\w-]+)\s*:([^;]+)/g) ?? []) {
      if (key.toLowerCase() === property) ranked.push(declaration(key, value, inlineWeight, () => true));
    }
    return ranked.length > 1 ? ranked.sort((one, other) => one.weight - other.weight) : ranked;
  };
  return (element, property, meaning = (value) => value) => {
    const known = byElement.get(element) ?? {};
    byElement.set(element, known);
    const ranked = (known[property] ??= rank(element, property));
    if (ranked.length === 0) return undefined;
    const winner = ranked.findLastIndex((each) => !each.doubt);
    const value = ranked[winner]?.value;
    const rival = ranked.slice(winner + 1).find((each) => meaning(each.value) !== meaning(value));
    // What the user has clicked was there to be seen.
    const wasSeen = property === 'display' && lineOf(element.document.pointedAt).includes(element);
    return rival && !wasSeen ? host.refuse(`a ${property} that depends on ${rival.doubt}`) : value;
  };
}

export function inherited(lookUp: Cascade, element: TreeNode, property: string, byTag?: (node: TreeNode) => unknown) {
  for (const node of lineOf(element)) {
    const value = lookUp(node, property) ?? byTag?.(node);
    if (value && value !== 'inherit') return value as string;
  }
}

const neverDrawn = /^(?:head|script|style|template|title|meta|link|base|datalist|noscript)$/;

/** Whether it has `display: none`, or is inside a closed `<details>`. */
export function isLeftOut(lookUp: Cascade, node: TreeNode): boolean {
  if (node.parent?.tag === 'details' && node.tag !== 'summary' && !hasAttribute(node.parent, 'open')) return true;
  const display = lookUp(node, 'display', (value) => value === 'none');
  if (display) return display === 'none';
  return (
    neverDrawn.test(node.tag) || hasAttribute(node, 'hidden') || (node.tag === 'dialog' && !hasAttribute(node, 'open'))
  );
}

export const isInvisible = (lookUp: Cascade, element: TreeNode): boolean =>
  (inherited(lookUp, element, 'visibility') ?? 'visible') !== 'visible';

export function isHidden(element: TreeNode): boolean {
  const lookUp = cascade(/display\s*:\s*(?:none|var)|visibility/i);
  return lineOf(element).some((node) => node.tag && isLeftOut(lookUp, node)) || isInvisible(lookUp, element);
}
