// Which element is under the middle of the one that the user clicks. There is no layout, so it is not always certain.
import { declaredOn, isSurelyLeftOut, unreadSheetFor } from '../dom/cascade';
import { host } from '../dom/host';
import { childrenOf, isElement, lineOf, TEXT, textOf, type TreeNode } from '../dom/tree';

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
