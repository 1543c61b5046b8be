// Which element is under the middle of the one that the user clicks. There is no layout, so it is not always certain.
import {
  cascade,
  declaredOn,
  isInvisible,
  isLeftOut,
  isSurelyLeftOut,
  possibleValues,
  unreadSheetFor,
} from '../dom/cascade';
import { host } from '../dom/host';
import { attributeOf, childrenOf, findBelow, isElement, lineOf, TEXT, textOf, type TreeNode } from '../dom/tree';

const mostRivals = 100;

const phrase = /^(?:a|abbr|b|cite|code|em|i|kbd|label|mark|s|small|span|strong|time|u)$/;
const block = /^(?:article|aside|div|footer|form|h[1-6]|header|li|main|nav|[ou]l|p|section)$/;
const movesNothing =
  /^(?:color|background|cursor|outline|opacity|box-|text-decoration|user-select|font|transition|border$|border-(?:radius|color))/;

/** Space that is the same on opposite sides leaves the middle where it is. */
const keepsMiddle = ({ property, value }: { property: string; value: string }) =>
  (movesNothing.test(property) && !(property.startsWith('font') && /^0(?![.\d])/.test(value))) ||
  (/^(?:margin|padding)$/.test(property) && /^[\d.]+[a-z]*(?:\s+[\d.]+[a-z]*)?$/.test(value));

export function letsClicksThrough(element: TreeNode): boolean {
  const valuesOf = possibleValues(/pointer-events/i);
  const values = lineOf(element)
    .filter(isElement)
    .map((node) => valuesOf(node, 'pointer-events'))
    .find((each) => each.some((value) => value !== '' && value !== 'inherit'));
  return values?.every((value) => value === 'none') ?? false;
}

const isDrawn = (node: TreeNode) => isElement(node) && !/^(?:br|opt\w+)$/.test(node.tag) && !isSurelyLeftOut(node);
const drawnIn = (element: TreeNode) => [element.shadow ?? [], element].flat().flatMap(childrenOf).filter(isDrawn);
const drawnBelow = (element: TreeNode): TreeNode[] => drawnIn(element).flatMap((node) => [node, ...drawnBelow(node)]);

/** A child that holds all the text, where the default styles make it cover the middle. */
function coverOf(element: TreeNode): TreeNode | undefined {
  const [child, ...others] = drawnIn(element);
  if (!child || others.length > 0 || element.shadow || !textOf(child).trim()) return undefined;
  if (childrenOf(element).some((node) => (node.type === TEXT && node.data.trim()) || node.tag === 'br'))
    return undefined;
  const isOfKind = (kind: RegExp) => kind.test(child.tag) && (element.tag === 'button' || kind.test(element.tag));
  const isPlain = (node: TreeNode) => !unreadSheetFor(node) && declaredOn(node, /./).every(keepsMiddle);
  return [phrase, block].some(isOfKind) && [element, child].every(isPlain) ? child : undefined;
}

type Values = ReturnType<typeof possibleValues>;

const zero = /^0(?:px|%)?$/;
const hasOwnSize = /^(?:button|canvas|dialog|iframe|img|input|svg|table|video)$/;
const shrinksOrMoves = ['max-width', 'max-height', 'clip', 'clip-path', 'transform', 'translate', 'scale', 'rotate'];
const lifts = ['position', 'z-index', 'opacity', 'transform', 'filter', 'isolation'];

/** Whichever rules in doubt apply. */
function fillsViewport(valuesOf: Values, node: TreeNode): boolean {
  const is = (property: string, wanted: RegExp) => valuesOf(node, property).every((value) => wanted.test(value));
  if (!is('position', /^fixed$/)) return false;
  const isUnset = (property: string) => is(property, /^(?:auto|none|)$/);
  const isAtEdge = (side: string) => is(side, zero) || (is(side, /^$/) && is('inset', zero));
  const spans = (size: string, start: string, end: string) =>
    is(size, /^100(?:%|d?v[wh])$/)
      ? isAtEdge(start) || (isUnset(start) && (isAtEdge(end) || (isUnset(end) && isUnset('inset'))))
      : isUnset(size) && !hasOwnSize.test(node.name) && isAtEdge(start) && isAtEdge(end);
  const isFull = spans('width', 'left', 'right') && spans('height', 'top', 'bottom');
  return isFull && shrinksOrMoves.every(isUnset) && is('z-index', /^(?!-)/);
}

/** Such as a backdrop or a loading screen. What has a layer of its own may lie on top of that. */
export function isUnderOverlay(target: TreeNode): boolean {
  const isFixedInline = findBelow(target.document, (node) => /fixed/i.test(attributeOf(node, 'style') ?? ''));
  const valuesOf = possibleValues(isFixedInline ? /./ : /fixed/i);
  const mayBeLifted = (node: TreeNode) =>
    node.tag === 'dialog' ||
    (!/^(?:html|body)$/.test(node.tag) &&
      lifts.some((name) => valuesOf(node, name).some((value) => !/^(?:static|auto|none|)$/.test(value))));
  const lookUp = cascade(/display|visibility/i);
  const isOverlay = (node: TreeNode) =>
    isElement(node) &&
    fillsViewport(valuesOf, node) &&
    !lineOf(target).includes(node) &&
    !lineOf(node).some((each) => isElement(each) && isLeftOut(lookUp, each)) &&
    !isInvisible(lookUp, node) &&
    !letsClicksThrough(node);
  return !lineOf(target).filter(isElement).some(mayBeLifted) && findBelow(target.document, isOverlay) !== null;
}

export function hitIn(element: TreeNode, selector: string): TreeNode {
  const cover = coverOf(element);
  if (cover) return hitIn(cover, selector);
  const rivals = [element, ...drawnBelow(element).filter((node) => !letsClicksThrough(node))];
  if (rivals.length === 1) return element;
  const question =
    `layout is not modelled, and the output depends on which element is under the middle of "${selector}"; ` +
    'have world.input click one with no elements inside';
  if (rivals.length > mostRivals) binding('realm').refuse(question.replace('depends', 'may depend'));
  return rivals[host.guess(question, rivals.length) % rivals.length];
}
