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
import { attributeOf, childrenOf, findBelow, isElement, lineOf, TEXT, textOf, type TreeNode } from '../dom/tree';
import { Rivals } from './rivals';

const phrase = /^(?:a|abbr|b|cite|code|em|i|kbd|label|mark|s|small|span|strong|time|u)$/;
const block = /^(?:article|aside|div|footer|form|h[1-6]|header|li|main|nav|[ou]l|p|section)$/;
const movesNothing =
  /^(?:color|background|cursor|outline|opacity|box-|text-decoration|user-select|font|transition|border$|border-(?:radius|color))/;

/** Space that is the same on opposite sides leaves the middle where it is. */
const keepsMiddle = ({ property, value }: { property: string; value: string }) =>
  (movesNothing.test(property) && !(property.startsWith('font') && /^0(?![.\d])/.test(value))) ||
  (/^(?:margin|padding)$/.test(property) && /^[\d.]+[a-z]*(?:\s+[\d.]+[a-z]*)?$/.test(value));

/** Whether the element takes no clicks, given whether its parent does. */
function inheritsTransparency(valuesOf: Values, element: TreeNode, ofParent: boolean): boolean {
  const values = valuesOf(element, 'pointer-events');
  return values.some((value) => value !== '' && value !== 'inherit')
    ? values.every((value) => value === 'none')
    : ofParent;
}

export const letsClicksThrough = (element: TreeNode, valuesOf = possibleValues(/pointer-events/i)): boolean =>
  lineOf(element)
    .filter(isElement)
    .reduceRight((ofParent, node) => inheritsTransparency(valuesOf, node, ofParent), false);

const isDrawn = (node: TreeNode) => isElement(node) && !/^(?:br|opt\w+)$/.test(node.tag) && !isSurelyLeftOut(node);
const drawnIn = (element: TreeNode) =>
  (element.shadow ? [...childrenOf(element.shadow), ...childrenOf(element)] : childrenOf(element)).filter(isDrawn);

function clickableBelow(element: TreeNode): TreeNode[] {
  const valuesOf = possibleValues(/pointer-events/i);
  const found: TreeNode[] = [];
  const visit = (parent: TreeNode, ofParent: boolean) => {
    for (const node of drawnIn(parent)) {
      const isTransparent = inheritsTransparency(valuesOf, node, ofParent);
      if (!isTransparent) found.push(node);
      visit(node, isTransparent);
    }
  };
  visit(element, letsClicksThrough(element, valuesOf));
  return found;
}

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
const margins = ['margin', 'margin-top', 'margin-right', 'margin-bottom', 'margin-left'];
/** What is fixed inside an element with one of these is placed against that element. */
const holdsFixed = ['transform', 'translate', 'scale', 'rotate', 'filter', 'perspective', 'contain', 'will-change'];
const makesLayer = [...holdsFixed, 'opacity', 'isolation'];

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
  const hasMargin = !margins.every((name) => is(name, /^(?:0(?:px|%)?|auto|)$/));
  return isFull && !hasMargin && shrinksOrMoves.every(isUnset) && is('z-index', /^(?!-)/);
}

const mayHaveAny = (valuesOf: Values, node: TreeNode, properties: string[]) =>
  properties.some((name) => valuesOf(node, name).some((value) => !/^(?:static|auto|none|)$/.test(value)));

/** Whichever of the elements that hold only one of the two decides its place in the stack. */
function liesOver(valuesOf: Values, overlay: TreeNode, target: TreeNode): boolean {
  const ownLine = (node: TreeNode, other: TreeNode) =>
    lineOf(node).filter((each) => isElement(each) && !lineOf(other).includes(each));
  // NaN, which no comparison passes, stands for a level that is not known.
  const levelsOf = (node: TreeNode, isLayer: boolean) =>
    valuesOf(node, 'z-index').flatMap((value) => (/^(?:auto|)$/.test(value) ? (isLayer ? 0 : []) : Number(value)));
  const overlays = ownLine(overlay, target).flatMap((node) =>
    levelsOf(
      node,
      mayHaveAny(valuesOf, node, makesLayer) || valuesOf(node, 'position').some((value) => /fixed|sticky/.test(value)),
    ),
  );
  const targets = ownLine(target, overlay).flatMap((node) =>
    node.tag === 'dialog' ? NaN : levelsOf(node, mayHaveAny(valuesOf, node, ['position', ...makesLayer])),
  );
  const [lowest, highest] = [Math.min(...overlays), Math.max(-0.5, ...targets)];
  const comesLater = () => findBelow(target.document, (node) => node === target || node === overlay) === target;
  return lowest > highest || (lowest === highest && comesLater());
}

/** Such as a backdrop or a loading screen. */
export function isUnderOverlay(target: TreeNode): boolean {
  const isFixedInline = findBelow(target.document, (node) => /fixed/i.test(attributeOf(node, 'style') ?? ''));
  const valuesOf = possibleValues(isFixedInline ? /./ : /fixed/i);
  const lookUp = cascade(/display|visibility/i);
  const isOverlay = (node: TreeNode) =>
    isElement(node) &&
    fillsViewport(valuesOf, node) &&
    !lineOf(target).includes(node) &&
    !lineOf(node).some((each) => isElement(each) && isLeftOut(lookUp, each)) &&
    !lineOf(node.parent).some((each) => isElement(each) && mayHaveAny(valuesOf, each, holdsFixed)) &&
    !isInvisible(lookUp, node) &&
    !letsClicksThrough(node) &&
    liesOver(valuesOf, node, target);
  return findBelow(target.document, isOverlay) !== null;
}

export function hitIn(element: TreeNode, selector: string): Rivals {
  const cover = coverOf(element);
  if (cover) return hitIn(cover, selector);
  const question =
    `the output depends on which element is under the middle of "${selector}", and layout is not modelled; ` +
    'have world.input click one with no elements inside';
  return new Rivals(question, [element, ...clickableBelow(element)]);
}
