// https://html.spec.whatwg.org/multipage/interaction.html#focus
import { isHidden } from './cascade';
import { isDisabled, isTextField, stateOf, typeOf, valueOf } from './controls';
import { dispatchTrusted } from './event_target';
import { createEvent } from './interfaces/events';
import { watchers } from './reactions';
import { moveCaret } from './selection';
import { attributeOf, type DocumentNode, hasAttribute, lineOf, type TreeNode } from './tree';
import { fireAt, wrap } from './wrappers';

export function takesFocusByItself(element: TreeNode): boolean {
  if (element.tag === 'a') return hasAttribute(element, 'href');
  if (['button', 'input', 'select', 'textarea', 'iframe', 'summary'].includes(element.tag)) return true;
  return (attributeOf(element, 'contenteditable') ?? 'false') !== 'false';
}

export function isFocusable(element: TreeNode): boolean {
  if (!takesFocusByItself(element) && !hasAttribute(element, 'tabindex') && element.tag !== 'dialog') return false;
  if (!element.isConnected || isDisabled(element) || typeOf(element) === 'hidden') return false;
  return !isInert(element) && !isHidden(element);
}

export function isInert(element: TreeNode): boolean {
  const [line, modal] = [lineOf(element), element.document.modals.findLast((dialog) => dialog.isConnected)];
  return line.some((node) => hasAttribute(node, 'inert')) || (modal !== undefined && !line.includes(modal));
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
  document.browsing?.invalidate(document, []);
  if (old) {
    commitEdit(old);
    for (const type of ['blur', 'focusout']) fireFocus(old, type, document.focused ? null : element);
  }
  if (document.focused || !element || !isFocusable(element)) return;
  document.focused = element;
  for (const type of ['focus', 'focusin']) if (document.focused === element) fireFocus(element, type, old);
  if (document.focused === element && isTextField(element)) moveCaret(document, element);
}

watchers.willRemoveFocus = (element) => moveFocus(element.document, null);
