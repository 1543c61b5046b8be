// The events of a user's click, in Chrome's order: https://w3c.github.io/pointerevents/#mapping-for-devices-that-support-hover
import { isDisabled, isTextField } from '../dom/controls';
import { eventState } from '../dom/event';
import { dispatchTrusted } from '../dom/event_target';
import { isFocusable, moveFocus } from '../dom/focus';
import { host } from '../dom/host';
import { createEvent } from '../dom/interfaces/events';
import { moveCaret } from '../dom/selection';
import { isElement, lineOf, type TreeNode } from '../dom/tree';
import { isHeard, wrap } from '../dom/wrappers';
import type { Rivals } from './rivals';

// Frameworks copy every field of an event, so the run is refused only if a position is used.
const refusePosition = () => host.refuse("the position of a user's click");
const position = new Proxy({}, { get: refusePosition, ownKeys: refusePosition });
const positions = { clientX: position, clientY: position, screenX: position, screenY: position };

const crossings = ['over', 'out', 'enter', 'leave'];

let hovered: TreeNode | undefined;
let rivals: Rivals; // Of the last click.
let pressed: { line: TreeNode[]; isMouseMuted: boolean } | undefined;

/** Gives false if a listener cancels it. */
function send(target: TreeNode, type: string, related?: TreeNode): boolean {
  rivals.doubtActive();
  rivals.doubtListenersOf(type);
  if (type !== 'click' && !isHeard(target, type)) return true;
  const isPointer = !type.startsWith('mouse');
  const spreads = !/enter|leave/.test(type);
  const isDown = !/up|click/.test(type);
  const event = createEvent(isPointer ? 'PointerEvent' : 'MouseEvent', type, {
    ...{ bubbles: spreads, cancelable: spreads, composed: spreads },
    ...{ pointerId: 1, pointerType: 'mouse', isPrimary: type !== 'click' },
    ...positions,
    view: target.document.browsing?.window,
    detail: /mousedown|mouseup|click/.test(type) ? 1 : 0,
    buttons: isDown ? 1 : 0,
    relatedTarget: wrap(related),
  });
  event[eventState].onTargetSeen = rivals.doubtAll;
  const goesOn = dispatchTrusted(wrap(target), event);
  rivals.doubtListenersOf(type);
  return goesOn;
}

/** How many of these events come hangs on where the pointer was, and where it is. */
function doubtHovering(one: Rivals, other: Rivals): void {
  for (const type of ['pointer', 'mouse'].flatMap((device) => crossings.map((crossing) => device + crossing))) {
    if (!one.isHeard(type) && !other.isHeard(type)) continue;
    one.doubtAll();
    other.doubtAll();
  }
}

function hover(target: TreeNode): void {
  const old = hovered?.isConnected ? hovered : undefined;
  if (old === target) return;
  hovered = target;
  const [from, to] = [lineOf(old), lineOf(target)];
  for (const device of ['pointer', 'mouse']) {
    if (old) send(old, `${device}out`, target);
    for (const node of from) if (!to.includes(node)) send(node, `${device}leave`, target);
    send(target, `${device}over`, old);
    for (const node of to.toReversed()) if (!from.includes(node)) send(node, `${device}enter`, old);
  }
}

const ignoresMouse = (target: TreeNode) => lineOf(target).some((node) => node.tag !== 'fieldset' && isDisabled(node));
const stillShown = (line: TreeNode[]) => line.find((node) => node.isConnected && isElement(node));

export function press(under: Rivals): void {
  doubtHovering(rivals ?? under, under);
  rivals = under;
  pressOn(under.hit);
  rivals.doubtActive();
  rivals.doubtListenersOf('selectstart');
}

function pressOn(target: TreeNode): void {
  const line = lineOf(target);
  hover(target);
  const isMouseMuted = !send(target, 'pointerdown');
  pressed = { line, isMouseMuted };
  const under = stillShown(line);
  if (!under || isMouseMuted || (!ignoresMouse(under) && !send(under, 'mousedown'))) return;
  moveFocus(target.document, line.find(isFocusable) ?? null);
  if (line.some((node) => isTextField(node) || /^(?:a|button|input|select|img)$/.test(node.tag))) return;
  // Its target is the text under the pointer.
  if (isHeard(under, 'selectstart')) host.refuse("the selectstart event of a user's click");
  moveCaret(target.document, null);
}

export function release(): void {
  if (!pressed) return;
  const { line, isMouseMuted } = pressed;
  const [target] = line;
  pressed = undefined;
  if (!target.isConnected) host.refuse('releasing the mouse where the pressed element has been removed');
  send(target, 'pointerup');
  if (!target.isConnected || ignoresMouse(target)) return;
  if (!isMouseMuted) send(target, 'mouseup');
  if (target.isConnected && !ignoresMouse(target)) send(target, 'click');
}
