// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-dialog-element
import { fail } from './checked_mutation';
import { dispatchTrusted } from './event_target';
import { isFocusable, moveFocus } from './focus';
import { failed } from './idl';
import { createEvent } from './interfaces/events';
import { setFlag } from './mutation';
import { queueToggle } from './toggle';
import { allBelow, hasAttribute, perNode, type TreeNode } from './tree';
import { fireAt, nodeKey, wrap, Wrapper } from './wrappers';

const stateOf = perNode((): { returnValue: string; focusedBefore?: TreeNode | null } => ({ returnValue: '' }));

const isOpen = (dialog: TreeNode) => hasAttribute(dialog, 'open');

/** Gives false if a listener has stopped the change, or made it. */
function announce(dialog: TreeNode, opens: boolean): boolean {
  const [oldState, newState] = opens ? ['closed', 'open'] : ['open', 'closed'];
  const event = createEvent('ToggleEvent', 'beforetoggle', { cancelable: opens, oldState, newState });
  if (!dispatchTrusted(wrap(dialog), event) || isOpen(dialog) === opens) return false;
  queueToggle(dialog, oldState, newState);
  return true;
}

function show(dialog: TreeNode, isModal: boolean): void {
  const { document } = dialog;
  const reject = (reason: string) =>
    fail(failed(isModal ? 'showModal' : 'show', 'HTMLDialogElement'), 'InvalidState', reason);
  if (isOpen(dialog) && document.modals.includes(dialog) === isModal) return;
  if (isOpen(dialog)) {
    const [is, wanted] = isModal ? ['non-modal', 'modal'] : ['modal', 'non-modal'];
    reject(`The dialog is already open as a ${is} dialog, and therefore cannot be opened as a ${wanted} dialog.`);
  }
  if (isModal && !dialog.isConnected) reject('The element is not in a Document.');
  if (!announce(dialog, true)) return;
  setFlag(dialog, 'open', true);
  if (isModal) document.modals.push(dialog);
  stateOf(dialog).focusedBefore = document.focused;
  const fields = allBelow(dialog, isFocusable);
  moveFocus(document, fields.find((field) => hasAttribute(field, 'autofocus')) ?? fields[0] ?? dialog);
}

export function closeDialog(dialog: TreeNode, result: unknown): void {
  if (!isOpen(dialog) || !announce(dialog, false)) return;
  const [{ document }, state] = [dialog, stateOf(dialog)];
  document.modals = document.modals.filter((each) => each !== dialog);
  setFlag(dialog, 'open', false);
  if (result !== undefined) state.returnValue = `${result}`;
  if (state.focusedBefore && isFocusable(state.focusedBefore)) moveFocus(document, state.focusedBefore);
  document.browsing?.atFrameStart(() => fireAt(dialog, 'close'));
}

export class DialogMembers extends Wrapper {
  get returnValue() {
    return stateOf(this[nodeKey]).returnValue;
  }

  set returnValue(value) {
    stateOf(this[nodeKey]).returnValue = `${value}`;
  }

  show() {
    show(this[nodeKey], false);
  }

  showModal() {
    show(this[nodeKey], true);
  }

  close(result?: unknown) {
    closeDialog(this[nodeKey], result);
  }
}
