// Which element is under the middle of the one that the user clicks. There is no layout, so it is not always certain.
import { declaredOn, isSurelyLeftOut, possibleValues, unreadSheetFor } from '../dom/cascade';
import { childrenOf, isElement, lineOf, TEXT, textOf, type TreeNode } from '../dom/tree';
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

export type Values = ReturnType<typeof possibleValues>;

export function hitIn(element: TreeNode, selector: string): Rivals {
  const cover = coverOf(element);
  if (cover) return hitIn(cover, selector);
  const question =
    `the output depends on which element is under the middle of "${selector}", and layout is not modelled; ` +
    'have world.input click one with no elements inside';
  return new Rivals(question, [element, ...clickableBelow(element)]);
}
