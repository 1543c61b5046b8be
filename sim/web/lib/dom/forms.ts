// Validating, submitting and resetting a form.
import { controlsOf, radioGroupOf, resetControl } from './controls';
import { dispatchTrusted } from './event_target';
import { moveFocus } from './focus';
import { host } from './host';
import { createEvent } from './interfaces/events';
import { attributeOf, closest, hasAttribute, type TreeNode } from './tree';
import { isUnanswered, isValid, willValidate } from './validity';
import { fireAt, wrap } from './wrappers';

/** Fires `invalid` at each that is. A report also focuses the first. */
export function validate(controls: TreeNode[], isReport: boolean): boolean {
  const known = new Map<TreeNode, boolean>();
  const isGroupUnanswered = (input: TreeNode) => {
    if (known.has(input)) return known.get(input)!;
    const answer = isUnanswered(input);
    for (const peer of radioGroupOf(input)) known.set(peer, answer);
    return answer;
  };
  const invalid = controls.filter((control) => willValidate(control) && !isValid(control, isGroupUnanswered));
  const [first] = invalid.filter((control) => fireAt(control, 'invalid', { cancelable: true }));
  if (first && isReport) moveFocus(first.document, first);
  return invalid.length === 0;
}

const busy = new Set<TreeNode>();

function unlessBusy(form: TreeNode, run: () => void): void {
  if (busy.has(form)) return;
  busy.add(form);
  try {
    run();
  } finally {
    busy.delete(form);
  }
}

export function submit(form: TreeNode, submitter: TreeNode | null): void {
  if (!form.isConnected) return;
  unlessBusy(form, () => {
    const skipsChecks = hasAttribute(form, 'novalidate') || (submitter && hasAttribute(submitter, 'formnovalidate'));
    if (!skipsChecks && !validate(controlsOf(form), true)) return;
    const event = createEvent('SubmitEvent', 'submit', { bubbles: true, cancelable: true, submitter: wrap(submitter) });
    if (!dispatchTrusted(wrap(form), event) || !form.isConnected) return;
    const dialog = attributeOf(form, 'method')?.toLowerCase() === 'dialog' && closest(form, 'dialog');
    const result = (submitter && attributeOf(submitter, 'value')) ?? undefined;
    if (dialog) return require<typeof import('./dialog')>('./dialog').closeDialog(dialog, result);
    host.refuse(`submitting a form (method ${attributeOf(form, 'method') ?? 'get'}) without preventDefault()`);
  });
}

export function reset(form: TreeNode): void {
  unlessBusy(form, () => {
    if (fireAt(form, 'reset', { bubbles: true, cancelable: true })) controlsOf(form).forEach(resetControl);
  });
}
