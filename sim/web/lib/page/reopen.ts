// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-open-steps
import { eraseHandlers } from '../dom/event_handlers';
import { eraseListeners } from '../dom/event_target';
import { replaceAll } from '../dom/mutation';
import { walk } from '../dom/tree';
import type { Page } from './page';
import { PageParser } from './parser';

/** Empties the document, and gives a parser that waits for what is written. */
export function reopen(page: Page): PageParser {
  const targets = [page.window];
  walk(page.document, ({ wrapper }) => wrapper && targets.push(wrapper));
  targets.forEach(eraseListeners);
  targets.forEach(eraseHandlers);
  replaceAll(page.document, null);
  page.document.readyState = 'loading';
  return Object.assign(new PageParser(page, ''), { isOpen: true });
}
