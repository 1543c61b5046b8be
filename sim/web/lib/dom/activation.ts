// What a click does after its listeners: https://dom.spec.whatwg.org/#eventtarget-activation-behavior
import {
  checkedInGroupOf,
  formOf,
  isButton,
  isCheckable,
  isChecked,
  isDisabled,
  isSubmitter,
  labelledBy,
  setChecked,
  stateOf,
  typeOf,
} from './controls';
import { type Event, eventState } from './event';
import { type Activation, dispatchTrusted, dispatchUntrusted } from './event_target';
import { host } from './host';
import { createEvent } from './interfaces/events';
import { setFlag } from './mutation';
import { attributeOf, closest, contains, hasAttribute, seek, type TreeNode } from './tree';
import { fireAt, nodeIn, wrap } from './wrappers';

const forms = () => require<typeof import('./forms')>('./forms');
const focus = () => require<typeof import('./focus')>('./focus');

const beingClicked = new Set<TreeNode>();

/** A click that no pointer made: from `click()`, a label or a key. */
export function simulateClick(element: TreeNode, isTrusted: boolean, detail = 0): void {
  if (isDisabled(element) || beingClicked.has(element)) return;
  const view = element.document.browsing?.window;
  const event = createEvent('PointerEvent', 'click', {
    bubbles: true,
    cancelable: true,
    composed: true,
    view,
    detail,
    pointerId: -1,
  });
  beingClicked.add(element);
  try {
    (isTrusted ? dispatchTrusted : dispatchUntrusted)(wrap(element), event);
  } finally {
    beingClicked.delete(element);
  }
}

function toggle(input: TreeNode): Activation {
  const state = stateOf(input);
  const { indeterminate } = state;
  const wasChecked = isChecked(input);
  const earlier = checkedInGroupOf(input);
  setChecked(input, typeOf(input) === 'radio' || !wasChecked);
  state.indeterminate = false;
  return {
    undo() {
      state.indeterminate = indeterminate;
      setChecked(earlier ?? input, earlier !== undefined);
    },
    finish() {
      if (!input.isConnected || isChecked(input) === wasChecked) return;
      fireAt(input, 'input', { bubbles: true, composed: true });
      fireAt(input, 'change', { bubbles: true });
    },
  };
}

function press(button: TreeNode): void {
  if (isDisabled(button)) return;
  const invoker = ['popovertarget', 'commandfor'].find((name) => hasAttribute(button, name));
  if (invoker) host.refuse(`a button's ${invoker}`);
  const form = formOf(button);
  if (form && isSubmitter(button)) forms().submit(form, button);
  else if (form && typeOf(button) === 'reset') forms().reset(form);
}

function forward(label: TreeNode, event: Event): void {
  const control = labelledBy(label);
  const { target, isTrusted } = event[eventState];
  if (!control || contains(control, nodeIn(target) ?? null)) return;
  if (focus().isFocusable(control)) focus().moveFocus(control.document, control);
  simulateClick(control, isTrusted, Reflect.get(event, 'detail'));
}

function openOrClose(summary: TreeNode): void {
  const details = summary.parent;
  if (details?.tag !== 'details' || seek(details.first, 'next', (node) => node.tag === 'summary') !== summary) return;
  setFlag(details, 'open', !hasAttribute(details, 'open'));
}

export function activationOf(element: TreeNode, event: Event): Activation | undefined {
  const { tag } = element;
  if (isCheckable(element)) return toggle(element);
  if (tag === 'button' || (tag === 'input' && isButton(element))) return { finish: () => press(element) };
  if (tag === 'label') return { finish: () => forward(element, event) };
  if (tag === 'summary') return { finish: () => openOrClose(element) };
  // A field inside a label keeps the click to itself.
  if (['input', 'select', 'textarea'].includes(tag) && closest(element, 'label')) return { finish() {} };
  if (tag !== 'a' || !hasAttribute(element, 'href')) return undefined;
  return { finish: () => element.document.browsing?.followLink(attributeOf(element, 'href') ?? '') };
}
