// `getComputedStyle`, for the few properties that need no layout.
import { ownProxy } from '../internal/surface';
import { cascade, declaredOn, inherited, unreadSheetFor } from './cascade';
import { host } from './host';
import { failed } from './idl';
import { toDashed } from './interfaces/dataset';
import tags from './surface/tags.json';
import { attributeOf, hasAttribute, lineOf, type TreeNode } from './tree';
import { nodeArgument } from './wrappers';

const ownDisplays = new Map(Object.entries(tags.displays));

function displayOf(element: TreeNode): string | undefined {
  const { tag, parent } = element;
  const lookUp = cascade(/display|float|position/i);
  if (tag === 'input' && attributeOf(element, 'type') === 'hidden') return 'none';
  const byDefault = hasAttribute(element, 'hidden') ? 'none' : (ownDisplays.get(tag) ?? 'inline');
  const display = lookUp(element, 'display') ?? (/^(?:dialog|summary|audio)$/.test(tag) ? '' : byDefault);
  if (/^(?:none|block|flex|grid|table|list-item|contents)$/.test(display)) return display;
  const place = `${parent && lookUp(parent, 'display')} ${lookUp(element, 'float')} ${lookUp(element, 'position')}`;
  if (/flex|grid|contents|left|right|absolute|fixed/.test(place)) return undefined;
  return /^(?:inline(?:-block|-flex|-grid)?|table-(?:row|cell|row-group))$/.test(display) ? display : undefined;
}

const isStill = (element: TreeNode) =>
  !declaredOn(element, /transition|animation/i).some(({ property }) => /transition|animation/.test(property));

function valueOf(element: TreeNode, property: string): string | undefined {
  if (!element.isConnected) return '';
  if (!element.tag || lineOf(element).some((node) => node.shadow || unreadSheetFor(node))) return undefined;
  if (!isStill(element)) return undefined;
  if (property === 'display') return displayOf(element);
  if (property === 'visibility') return inherited(cascade(/visibility/i), element, property) ?? 'visible';
  return /^(?:transition|animation)-(?:delay|duration)$/.test(property) ? '0s' : undefined;
}

export function getComputedStyle(given: unknown, pseudo?: unknown): object {
  const element = nodeArgument(failed('getComputedStyle', 'Window'), given, 1, 'Element');
  if (pseudo) host.refuse('getComputedStyle of a pseudo-element');
  const getPropertyValue = (name: string) => valueOf(element, name) ?? host.refuse(`getComputedStyle's ${name}`);
  const refuse = () => host.refuse('listing what getComputedStyle gives');
  return ownProxy(
    {},
    {
      get: (_, key) => (key === 'getPropertyValue' ? getPropertyValue : getPropertyValue(toDashed(String(key)))),
      has: refuse,
      ownKeys: refuse,
    },
  );
}
