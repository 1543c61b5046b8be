// The `toggle` event of `<details>` and `<dialog>`: one task for all the changes that come before it.
import { dispatchTrusted } from './event_target';
import { perNode, type TreeNode } from './tree';
import { wrap } from './wrappers';

/** The state before the changes that no `toggle` has told of yet. */
const toggleOf = perNode((): { oldState?: string; count: number } => ({ count: 0 }));

export function queueToggle(element: TreeNode, oldState: string, newState: string, afterwards?: () => void): void {
  const toggle = toggleOf(element);
  const count = ++toggle.count;
  toggle.oldState ??= oldState;
  element.document.browsing?.queueTask(() => {
    if (count === toggle.count) {
      const states = { oldState: toggle.oldState, newState };
      toggle.oldState = undefined;
      const { createEvent } = require<typeof import('./interfaces/events')>('./interfaces/events');
      dispatchTrusted(wrap(element), createEvent('ToggleEvent', 'toggle', states));
    }
    afterwards?.();
  }, 'domManipulation');
}
