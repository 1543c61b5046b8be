// The changes of focus that wait for a frame.
import { isFocusable, moveFocus } from '../dom/focus';
import { perNode, type TreeNode } from '../dom/tree';
import type { Page } from './page';

const stateOf = perNode(() => ({ candidates: [] as TreeNode[], hasAutofocused: false, isFixupDue: false }));

/** https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates */
export function offerFocus(page: Page, element: TreeNode): void {
  const { document } = page;
  const state = stateOf(document);
  if (state.hasAutofocused || state.candidates.push(element) > 1) return;
  page.atFrameStart(() => {
    const chosen = document.focused ?? state.candidates.splice(0).find(isFocusable);
    state.hasAutofocused = chosen !== undefined;
    if (chosen) moveFocus(document, chosen);
  });
}

/** Chrome notices that the focus is out of place when it works out the styles, and drops it in a task. */
export function checkFocus(page: Page): void {
  const { document } = page;
  const state = stateOf(document);
  const isLost = () => document.focused !== null && !isFocusable(document.focused);
  if (state.isFixupDue || !isLost()) return;
  state.isFixupDue = true;
  page.atFrameStart(() =>
    page.queueTask(() => {
      state.isFixupDue = false;
      if (isLost()) moveFocus(document, null);
    }, 'domManipulation'),
  );
}
