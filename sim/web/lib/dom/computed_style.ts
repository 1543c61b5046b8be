// `getComputedStyle`, for the few properties that need no layout. Undefined stands for a value that is not certain.
import { ownProxy } from '../internal/surface';
import { cascade, declaredOn, hasUnreadSheet, inherited } from './cascade';
import { host } from './host';
import { failed } from './idl';
import { toDashed } from './interfaces/dataset';
import tags from './surface/tags.json';
import { attributeOf, hasAttribute, isElement, lineOf, type TreeNode } from './tree';
import { nodeArgument } from './wrappers';

const ownDisplays = new Map(Object.entries(tags.displays));

/** Chrome may change what one of these declares. */
const adjusted =
  /^(?:br|button|canvas|dialog|embed|fieldset|html|iframe|img|input|legend|meter|object|optgroup|option|progress|select|textarea|video|wbr)$/;
/** Their defaults hang on their attributes or place. */
const conditional = /^(?:audio|dialog|summary)$/;
/** What is inside one of these may have no style, or another display. */
const hasOwnLayout =
  /^(?:audio|img|input|marquee|meter|object|optgroup|option|progress|rt|ruby|select|slot|textarea|video)$/;

function defaultDisplayOf(element: TreeNode): string | undefined {
  const { tag } = element;
  if (conditional.test(tag) || hasAttribute(element, 'popover')) return undefined;
  if (!hasAttribute(element, 'hidden')) return ownDisplays.get(tag) ?? 'inline';
  return tag === 'embed' || /until/i.test(attributeOf(element, 'hidden')!) ? undefined : 'none';
}

function displayOf(element: TreeNode): string | undefined {
  const { tag, parent } = element;
  const lookUp = cascade(/display|float|position|writing-mode/i);
  if (tag === 'input' && attributeOf(element, 'type')?.toLowerCase() === 'hidden') return 'none';
  if (tag === 'form' && /^t(?:able|head|body|foot|r)$/.test(parent!.tag)) return undefined;
  if (/^(?:frame|frameset|marquee|noscript|rt)$/.test(tag)) return undefined;
  const declared = lookUp(element, 'display');
  if (declared === 'none') return declared;
  if (declared && (tag === 'audio' || (adjusted.test(tag) && !/^(?:block|flex|grid)$/.test(declared))))
    return undefined;
  const display = declared ?? defaultDisplayOf(element) ?? '';
  const around = (isElement(parent!) && (lookUp(parent!, 'display') ?? 'block')) || '';
  if (/ruby|inherit/.test(around)) return undefined;
  if (/^(?:none|block|flex|grid|table|list-item|contents)$/.test(display)) return display;
  const staysInFlow =
    /^(?:none|block|list-item|inline|inline-block|table[\w-]*)$/.test(around) &&
    (lookUp(element, 'float') ?? 'none') === 'none' &&
    /^(?:static|relative|sticky)$/.test(lookUp(element, 'position') ?? 'static') &&
    !lookUp(element, 'writing-mode');
  const isKept = /^(?:inline(?:-block|-flex|-grid)?|table-(?:row|cell|row-group))$/.test(display);
  return staysInFlow && isKept && !hasAttribute(element, 'align') ? display : undefined;
}

const mayChangeAll = /transition|animation|\ball\s*:/i;
const mayBeChanged = (element: TreeNode) =>
  declaredOn(element, mayChangeAll).some(({ property }) => mayChangeAll.test(`${property}:`));

/** The cascade reads a `style` attribute too simply for comments, strings and URLs. */
const hasOddStyle = (element: TreeNode) => /\/\*|["'(][^)]*;[^)]*:[^;]*["')]/.test(attributeOf(element, 'style') ?? '');

function valueOf(element: TreeNode, property: string): string | undefined {
  const isTiming = /^(?:transition|animation)-(?:delay|duration)$/.test(property);
  if (!isTiming && property !== 'display' && property !== 'visibility') return undefined;
  if (!element.isConnected || !element.document.browsing) return '';
  const line = lineOf(element).filter(isElement);
  const isOdd = (node: TreeNode) =>
    !node.tag || node.shadow || hasOddStyle(node) || (node !== element && hasOwnLayout.test(node.tag));
  if (line.some(isOdd) || hasUnreadSheet(element.document)) return undefined;
  if ((property === 'visibility' ? line : line.slice(0, isTiming ? 1 : 2)).some(mayBeChanged)) return undefined;
  if (property !== 'visibility') return isTiming ? '0s' : displayOf(element);
  const visibility = inherited(cascade(/visibility/i), element, property) ?? 'visible';
  return /^(?:visible|hidden|collapse)$/.test(visibility) ? visibility : undefined;
}

export function getComputedStyle(given: unknown, pseudo?: unknown): object {
  const element = nodeArgument(failed('getComputedStyle', 'Window'), given, 1, 'Element');
  if (pseudo) host.refuse('getComputedStyle of a pseudo-element');
  const getPropertyValue = (name: string) => valueOf(element, name) ?? host.refuse(`getComputedStyle's ${name}`);
  const refuse = () => host.refuse('any use of what getComputedStyle gives but reading it');
  return ownProxy(
    {},
    {
      get: (_, key) => (key === 'getPropertyValue' ? getPropertyValue : getPropertyValue(toDashed(String(key)))),
      set: refuse,
      has: refuse,
      ownKeys: refuse,
      getPrototypeOf: refuse,
    },
  );
}
