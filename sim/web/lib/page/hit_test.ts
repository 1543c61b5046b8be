// Which element is under the middle of the one that the user clicks. There is no layout, so it is not always certain.
import { cascade, declaredOn, isLeftOut, isSurelyLeftOut, unreadSheetFor } from '../dom/cascade';
import { host } from '../dom/host';
import { childrenOf, findBelow, isElement, lineOf, TEXT, textOf, type TreeNode } from '../dom/tree';

const mostRivals = 100;

const phrase = /^(?:a|abbr|b|cite|code|em|i|kbd|label|mark|s|small|span|strong|time|u)$/;
const block = /^(?:article|aside|div|footer|form|h[1-6]|header|li|main|nav|[ou]l|p|section)$/;
const movesNothing = /^(?:color|background|cursor|outline|opacity|box-shadow|text-decoration|user-select|font-weight)/;

export function letsClicksThrough(element: TreeNode): boolean {
  const values = lineOf(element)
    .filter(isElement)
    .map((node) => declaredOn(node, /pointer-events/i).filter(({ property }) => property === 'pointer-events'))
    .find((declarations) => declarations.length > 0);
  return values?.every(({ value, doubt }) => value === 'none' && !doubt) ?? false;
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
  const isPlain = (node: TreeNode) =>
    !unreadSheetFor(node) && declaredOn(node, /./).every(({ property }) => movesNothing.test(property));
  return [phrase, block].some(isOfKind) && [element, child].every(isPlain) ? child : undefined;
}

const isPositioned = (node: TreeNode, how: RegExp) =>
  declaredOn(node, how).some(({ property, value }) => property === 'position' && how.test(value));

function fillsViewport(node: TreeNode): boolean {
  if (!isElement(node) || !isPositioned(node, /fixed/i)) return false;
  const declared = declaredOn(node, /fixed/i);
  const has = (name: string, wanted: RegExp) =>
    declared.some(({ property, value }) => property === name && wanted.test(value));
  const zero = /^0(?:px|%)?$/;
  const spans = (size: string, ...edges: string[]) =>
    has(size, /^100(?:%|d?v[wh])$/) || edges.every((edge) => has(edge, zero));
  const isFull = has('inset', zero) || (spans('width', 'left', 'right') && spans('height', 'top', 'bottom'));
  return isFull && !has('z-index', /^-/) && !has('visibility', /hidden/) && !has('transform', /./);
}

/** Such as a backdrop or a loading screen. What is positioned itself may lie on top of that. */
export function isUnderOverlay(target: TreeNode): boolean {
  const line = lineOf(target).filter(isElement);
  if (line.some((node) => node.tag === 'dialog' || isPositioned(node, /fixed|absolute|relative|sticky/i))) return false;
  const isOverlay = (node: TreeNode) =>
    fillsViewport(node) &&
    !lineOf(node)
      .filter(isElement)
      .some((each) => isLeftOut(lookUp, each)) &&
    !letsClicksThrough(node);
  const lookUp = cascade(/display/i);
  return findBelow(target.document, isOverlay) !== null;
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
