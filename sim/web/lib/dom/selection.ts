// The events of a text field's selection.
import { stateOf } from './controls';
import { host } from './host';
import { perNode, type TreeNode } from './tree';
import { fireAt, isHeard } from './wrappers';

const noticeOf = perNode(() => ({ isQueued: false }));

/** https://w3c.github.io/selection-api/#scheduling-selectionchange-event */
export function selectionChanged(target: TreeNode): void {
  const notice = noticeOf(target);
  if (notice.isQueued || !isHeard(target, 'selectionchange')) return;
  notice.isQueued = true;
  const fire = () => {
    notice.isQueued = false;
    fireAt(target, 'selectionchange', { bubbles: target !== target.document });
  };
  target.document.browsing?.queueTask(fire, 'domManipulation');
}

/** The document's selection moves into a field, or with null to some other place. */
export function moveCaret(document: TreeNode['document'], field: TreeNode | null): void {
  if (field && document.caretIn === field) return;
  document.caretIn = field;
  selectionChanged(field ?? document);
}

export function setSelection(field: TreeNode, start: number, end: number): void {
  if (isHeard(field, 'select')) host.refuse('the select event');
  const before = stateOf(field).selection ?? [0, 0];
  const after = (stateOf(field).selection = [Math.min(start >>> 0, end >>> 0), end >>> 0]);
  if (`${before}` !== `${after}`) selectionChanged(field);
}
