// Which declaration wins on an element, for the few properties that decide whether and how its text is drawn:
// https://drafts.csswg.org/css-cascade/#cascade-sort
import { host } from './host';
import { subjectKeyOf, subjectKeysFor } from './subjects';
import {
  allBelow,
  attributeOf,
  COMMENT,
  groupBy,
  hasAttribute,
  isPointedAt,
  lineOf,
  perNode,
  remembered,
  rootOf,
  type Test,
  type TreeNode,
} from './tree';

interface Declaration {
  property: string;
  value: string;
  /** Importance, then specificity. */
  weight: number;
  matches: Test;
  /** Its key in subjects.ts. */
  subject?: string;
  /** What it hangs on that is not modelled, such as a media query. */
  doubt?: string;
}

/** A node of the parser's tree, in which nested rules have been lifted out. */
type Parsed =
  | { type: 'decl'; props: string; children: string }
  | { type: 'rule' | '@media' | '@keyframes'; props: string[]; children: Parsed[] | string };

const important = /\s*!\s*important$/;
const [inlineWeight, importantWeight] = [1e9, 1e10];

/** The text of a `<style>`, or what a `<link>` has loaded. `unread` names a sheet that it stands for or imports. */
const sheetOf = perNode((): { text?: string; declarations?: Declaration[]; unread?: string } => ({}));

const importedUrl = /@import\s*(?:url\()?\s*["']?([^"')\s]+)/gi;
const hasOnlyFonts = (url: string) => /^(?:https?:)?\/\/fonts\.googleapis\.com\//.test(url);

let sheetsSet = 0;
let hasUnreadSheets = false;
const ownersBelow = remembered(
  () => sheetsSet,
  (root) => (sheetsSet > 0 ? allBelow(root, ({ tag }) => tag === 'style' || tag === 'link') : []),
);

/** Also whenever the element is connected again. */
export function setSheet(owner: TreeNode, text: string, unservedUrl?: string): void {
  const urls = unservedUrl ? [unservedUrl] : Array.from(text.matchAll(importedUrl), ([, url]) => url);
  const url = urls.find((each) => !hasOnlyFonts(each));
  const unread = url && `${url}, which ${unservedUrl ? 'world.network does not have' : 'only an @import names'}`;
  Object.assign(sheetOf(owner), { text, declarations: undefined, unread });
  hasUnreadSheets ||= Boolean(unread);
  sheetsSet++;
}

const sheetsBelow = (root: TreeNode) =>
  ownersBelow(root).filter((owner) => owner.isConnected && !hasAttribute(owner, 'disabled'));

function specificityOf(selector: string): number {
  const bare = selector.replace(/\\./g, '').replace(/\[.*?\]|:(?:nth[\w-]*|lang)\(.*?\)/g, '.x');
  const [inner, name, list] = /:(where|not|is|has)\(([^()]*)\)/.exec(bare) ?? [];
  if (inner) {
    const heaviest = name === 'where' ? '' : list.split(',').sort((a, b) => specificityOf(b) - specificityOf(a))[0];
    return specificityOf(bare.replace(inner, () => ` ${heaviest} `));
  }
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
        const subject = subjectKeyOf(selector);
        return { ...declaration(props, children, specificityOf(selector), test, doubt ?? feature), subject };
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

/** The sheets that apply in one tree. */
class Sheets {
  readonly asOf = sheetsSet;
  readonly #mentioned = new Map<string, boolean>();
  #bySubject?: Map<string | undefined, [order: number, Declaration][]>;

  constructor(readonly owners: TreeNode[]) {}

  mention(pattern: RegExp): boolean {
    const { source } = pattern;
    const answer = this.#mentioned.get(source) ?? this.owners.some((owner) => pattern.test(sheetOf(owner).text ?? ''));
    this.#mentioned.set(source, answer);
    return answer;
  }

  /** All that could match, in the sheets' order. */
  candidatesFor(element: TreeNode): Declaration[] {
    this.#bySubject ??= groupBy([...this.owners.flatMap(declarationsIn).entries()], ([, { subject }]) => subject);
    const found = [...subjectKeysFor(element)].flatMap((key) => this.#bySubject?.get(key) ?? []);
    return found.sort(([one], [other]) => one - other).map(([, each]) => each);
  }
}

const knownSheets = new WeakMap<TreeNode, Sheets>();

function sheetsIn(root: TreeNode, mentions: RegExp): Sheets | undefined {
  const owners = sheetsBelow(root);
  let sheets = knownSheets.get(root);
  const isSame = sheets?.owners.length === owners.length && sheets.owners.every((owner, at) => owner === owners[at]);
  if (!isSame || sheets?.asOf !== sheetsSet) knownSheets.set(root, (sheets = new Sheets(owners)));
  return sheets.mention(mentions) ? sheets : undefined;
}

const inlineOn = (element: TreeNode): Declaration[] =>
  Array.from((attributeOf(element, 'style') ?? '').matchAll(/([\w-]+)\s*:([^;]+)/g), ([, key, value]) =>
    declaration(key, value, inlineWeight, () => true),
  );

/** All that may apply, in no order. Sheets are parsed only if one of them matches `mentions`. */
export const declaredOn = (element: TreeNode, mentions: RegExp): Declaration[] => [
  ...(sheetsIn(rootOf(element), mentions)?.candidatesFor(element) ?? []).filter((each) => each.matches(element)),
  ...inlineOn(element),
];

export const hasUnreadSheet = (root: TreeNode): boolean =>
  hasUnreadSheets && sheetsBelow(root).some((owner) => sheetOf(owner).unread);

/** A sheet that could not be read is taken to style only elements that have a class. */
export const unreadSheetFor = (element: TreeNode): string | undefined =>
  hasUnreadSheets && attributeOf(element, 'class')
    ? sheetsBelow(rootOf(element))
        .map((owner) => sheetOf(owner).unread)
        .find(Boolean)
    : undefined;

function isHiddenByUnreadSheet(element: TreeNode, isOuter: boolean): boolean {
  const sheet = unreadSheetFor(element);
  if (!sheet || isPointedAt(element)) return false;
  // It hides nothing, or only what is inside the element in question, or that too.
  return host.guess(`the output depends on what is hidden by the style sheet ${sheet}`, 3) > Number(isOuter);
}

export type Cascade = (
  element: TreeNode,
  property: string,
  meaning?: (value?: string) => unknown,
) => string | undefined;

/** Gives the declarations of a property on an element, weakest first, for the page as it is now. */
function ranking(mentions: RegExp): (element: TreeNode, property: string) => Declaration[] {
  const sheetsOf = perNode((root) => ({ sheets: sheetsIn(root, mentions) }));
  const candidatesFor = perNode((element) => sheetsOf(rootOf(element)).sheets?.candidatesFor(element) ?? []);
  // An element is asked about once for each of its descendants.
  const byElement = new Map<TreeNode, Record<string, Declaration[]>>();
  const rank = (element: TreeNode, property: string) => {
    const ranked = candidatesFor(element).filter((each) => each.property === property && each.matches(element));
    if (hasAttribute(element, 'style')) ranked.push(...inlineOn(element).filter((each) => each.property === property));
    return ranked.length > 1 ? ranked.sort((one, other) => one.weight - other.weight) : ranked;
  };
  return (element, property) => {
    const known = byElement.get(element) ?? {};
    byElement.set(element, known);
    return (known[property] ??= rank(element, property));
  };
}

/** Gives each value that a property may have, whichever rules in doubt apply. It is '' where none is declared. */
export function possibleValues(mentions: RegExp): (element: TreeNode, property: string) => string[] {
  const rank = ranking(mentions);
  return (element, property) => {
    const ranked = rank(element, property);
    const winner = ranked.findLastIndex((each) => !each.doubt);
    return [ranked[winner]?.value ?? '', ...ranked.slice(winner + 1).map(({ value }) => value)];
  };
}

/**
 * Gives the lookup for the page as it is now. `meaning` is what the caller makes of a value: the run is refused if a
 * rule in doubt could change that. Sheets are parsed only if one of them matches `mentions`.
 */
export function cascade(mentions: RegExp): Cascade {
  const rank = ranking(mentions);
  return (element, property, meaning = (value) => value) => {
    const ranked = rank(element, property);
    if (ranked.length === 0) return undefined;
    const winner = ranked.findLastIndex((each) => !each.doubt);
    const value = ranked[winner]?.value;
    const rival = ranked.slice(winner + 1).find((each) => meaning(each.value) !== meaning(value));
    // What the user has clicked was there to be seen.
    const wasSeen = () => property === 'display' && isPointedAt(element);
    return rival && !wasSeen() ? host.refuse(`a ${property} that depends on ${rival.doubt}`) : value;
  };
}

export function inherited(lookUp: Cascade, element: TreeNode, property: string, byTag?: (node: TreeNode) => unknown) {
  for (const node of lineOf(element)) {
    const value = lookUp(node, property) ?? byTag?.(node);
    if (value && value !== 'inherit') return value as string;
  }
}

const neverDrawn = /^(?:head|script|style|template|title|meta|link|base|datalist|noscript)$/;

const isFoldedAway = (node: TreeNode) =>
  node.parent?.tag === 'details' && node.tag !== 'summary' && !hasAttribute(node.parent, 'open');
const isLeftOutByDefault = (node: TreeNode) =>
  neverDrawn.test(node.tag) || hasAttribute(node, 'hidden') || (node.tag === 'dialog' && !hasAttribute(node, 'open'));

/** Whether it has `display: none`, or is inside a closed `<details>`. `isOuter`: it holds the element in question. */
export function isLeftOut(lookUp: Cascade, node: TreeNode, isOuter = false): boolean {
  if (isFoldedAway(node)) return true;
  const display = lookUp(node, 'display', (value) => value === 'none');
  return (display ? display === 'none' : isLeftOutByDefault(node)) || isHiddenByUnreadSheet(node, isOuter);
}

/** The same, whichever rules apply. It never refuses. */
export function isSurelyLeftOut(node: TreeNode): boolean {
  const displays = declaredOn(node, /display/i).filter(({ property }) => property === 'display');
  const isNone = displays.some(({ doubt }) => !doubt) || isLeftOutByDefault(node);
  return isFoldedAway(node) || (isNone && displays.every(({ value }) => value === 'none'));
}

export const mayBeDrawn = (node: TreeNode): boolean => (node.tag ? !isSurelyLeftOut(node) : node.type !== COMMENT);

export const isInvisible = (lookUp: Cascade, element: TreeNode): boolean =>
  (inherited(lookUp, element, 'visibility') ?? 'visible') !== 'visible';

export function isHidden(element: TreeNode): boolean {
  const lookUp = cascade(/display\s*:\s*(?:none|var)|visibility/i);
  return lineOf(element).some((node) => node.tag && isLeftOut(lookUp, node, true)) || isInvisible(lookUp, element);
}
