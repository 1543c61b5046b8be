// What may lie over the element that the user clicks. There is no layout, so only declared places and sizes tell.
import { cascade, isInvisible, isLeftOut, isSurelyLeftOut, possibleValues } from '../dom/cascade';
import { allBelow, attributeOf, findBelow, isElement, lineOf, type TreeNode } from '../dom/tree';
import { letsClicksThrough, type Values } from './hit_test';

const page = binding('page');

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
      node === overlay ||
        mayHaveAny(valuesOf, node, makesLayer) ||
        valuesOf(node, 'position').some((value) => /fixed|sticky/.test(value)),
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

const positioned = /absolute|fixed/i;
const axes = [
  { start: 'left', end: 'right', size: 'width', inShorthand: [0, 1, 1, 3] },
  { start: 'top', end: 'bottom', size: 'height', inShorthand: [0, 0, 0, 0] },
];
type Axis = (typeof axes)[number];

/** How far an element's middle may be from its corner, in pixels, if nothing gives its size. */
const usualReach = 50;

const inPixels = (value = '') =>
  /^\d*\.?\d+(?:px|r?em)$|^0$/.test(value) ? parseFloat(value) * (/em/.test(value) ? 16 : 1) : NaN;

/** Whether the overlay, which is placed against `block`, is over the target's middle along one axis. */
function reaches(
  valuesOf: Values,
  overlay: TreeNode,
  block: TreeNode,
  target: TreeNode,
  axis: Axis,
): 'likely' | 'maybe' | 'no' {
  const value = (node: TreeNode, property: string) => valuesOf(node, property)[0];
  const side = (node: TreeNode, shorthand: string, property: string) => {
    const parts = value(node, shorthand).split(/\s+/);
    return value(node, property) || parts[axis.inShorthand[parts.length - 1]];
  };
  const start = inPixels(side(overlay, 'inset', axis.start));
  const size = value(overlay, axis.size);
  const isStretched = !size && zero.test(value(overlay, axis.end) || value(overlay, 'inset'));
  const end = start + (isStretched || /^100(?:%|d?v[wh])$/.test(size) ? Infinity : inPixels(size));
  // What comes before it can only push it further.
  const ownLine = lineOf(target)
    .slice(0, lineOf(target).indexOf(block) + 1)
    .filter(isElement);
  const offsets = ownLine.flatMap((node) => [
    node === target ? '' : side(node, 'padding', `padding-${axis.start}`),
    ...(node === block ? [] : [side(node, 'margin', `margin-${axis.start}`), side(node, 'inset', axis.start)]),
  ]);
  const nearest = offsets.reduce((sum, each) => sum + (inPixels(each) || 0), 0);
  const half = inPixels(value(target, axis.size)) / 2;
  if (nearest + (half || 0) >= end) return 'no';
  return start <= nearest + (half || usualReach) && end > start ? 'likely' : 'maybe';
}

function coverage(valuesOf: Values, overlay: TreeNode, target: TreeNode): string[] {
  const holds = valuesOf(overlay, 'position').includes('fixed') ? holdsFixed : ['position', ...holdsFixed];
  const block = lineOf(overlay.parent).find((node) => !isElement(node) || mayHaveAny(valuesOf, node, holds))!;
  if (!lineOf(target).includes(block) || mayHaveAny(valuesOf, overlay, shrinksOrMoves)) return ['maybe'];
  return axes.map((axis) => reaches(valuesOf, overlay, block, target, axis));
}

const nameOf = (node: TreeNode) => node.name + (attributeOf(node, 'id') ? `#${attributeOf(node, 'id')}` : '');
const mentioned = new WeakSet<TreeNode>();

/** What takes the click in its place. One that likely does is another answer to a guess, and any other gets a hint. */
export function takerOf(target: TreeNode, selector: string): TreeNode {
  const isInline = findBelow(target.document, (node) => positioned.test(attributeOf(node, 'style') ?? ''));
  const valuesOf = possibleValues(isInline ? /./ : positioned);
  const isShown = (node: TreeNode) => {
    const line = lineOf(node).filter(isElement);
    const visibility = line.map((each) => valuesOf(each, 'visibility')[0]).find(Boolean);
    return visibility !== 'hidden' && !line.some(isSurelyLeftOut) && !letsClicksThrough(node);
  };
  const mayCover = (node: TreeNode) =>
    isElement(node) &&
    valuesOf(node, 'position').some((value) => positioned.test(value)) &&
    !lineOf(target).includes(node) &&
    !lineOf(node).includes(target) &&
    isShown(node) &&
    liesOver(valuesOf, node, target);
  for (const overlay of allBelow(target.document, mayCover)) {
    const verdicts = coverage(valuesOf, overlay, target);
    const doubt = `whether ${nameOf(overlay)} lies over "${selector}", and layout is not modelled`;
    if (verdicts.every((each) => each === 'likely')) {
      if (page.guess(`the output depends on ${doubt}`, 2)) return overlay;
    } else if (!verdicts.includes('no') && !mentioned.has(target)) {
      mentioned.add(target);
      page.print(2, `loopsim: a click hangs on ${doubt}; it is taken not to\n`);
    }
  }
  return target;
}
