// https://html.spec.whatwg.org/multipage/interaction.html#focus
import { isDisabled, stateOf, typeOf, valueOf } from './controls';
import { dispatchTrusted } from './event_target';
import { createEvent } from './interfaces/events';
import { watchers } from './reactions';
import { attributeOf, type DocumentNode, hasAttribute, lineOf, type TreeNode } from './tree';
import { fireAt, wrap } from './wrappers';

/** As far as attributes tell: style sheets are not read. */
export const isHidden = (element: TreeNode): boolean =>
  lineOf(element).some(
    (node) =>
      hasAttribute(node, 'hidden') ||
      (node.tag === 'dialog' && !hasAttribute(node, 'open')) ||
      /display\s*:\s*none|visibility\s*:\s*hidden/.test(attributeOf(node, 'style') ?? ''),
  );

export function takesFocusByItself(element: TreeNode): boolean {
  if (element.tag === 'a') return hasAttribute(element, 'href');
  if (['button', 'input', 'select', 'textarea', 'iframe', 'summary'].includes(element.tag)) return true;
  return (attributeOf(element, 'contenteditable') ?? 'false') !== 'false';
}

export function isFocusable(element: TreeNode): boolean {
  if (!takesFocusByItself(element) && !hasAttribute(element, 'tabindex')) return false;
  if (!element.isConnected || isDisabled(element) || typeOf(element) === 'hidden') return false;
  return !isHidden(element) && !lineOf(element).some((node) => hasAttribute(node, 'inert'));
}

function fireFocus(element: TreeNode, type: string, other: TreeNode | null): void {
  const view = element.document.browsing?.window;
  const init = { bubbles: type === 'focusin' || type === 'focusout', composed: true, view, relatedTarget: wrap(other) };
  dispatchTrusted(wrap(element), createEvent('FocusEvent', type, init));
}

/** Fires `change` if the user has edited the control. */
export function commitEdit(control: TreeNode): void {
  const state = stateOf(control);
  const before = state.valueBeforeEdit;
  state.valueBeforeEdit = undefined;
  if (before !== undefined && before !== valueOf(control)) fireAt(control, 'change', { bubbles: true });
}

/** A listener that moves the focus itself has the last word. */
export function moveFocus(document: DocumentNode, element: TreeNode | null): void {
  const old = document.focused;
  if (old === element) return;
  document.focused = null;
  document.browsing?.invalidate();
  if (old) {
    commitEdit(old);
    for (const type of ['blur', 'focusout']) fireFocus(old, type, document.focused ? null : element);
  }
  if (document.focused || !element || !isFocusable(element)) return;
  document.focused = element;
  for (const type of ['focus', 'focusin']) if (document.focused === element) fireFocus(element, type, old);
}

watchers.willRemoveFocus = (element) => moveFocus(element.document, null);
