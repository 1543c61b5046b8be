// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
import { host } from '../dom/host';
import type { TreeNode } from '../dom/tree';
import { wrap } from '../dom/wrappers';
import type { Page } from './page';

/** Names are looked up on the element, then its form, then the document. A window's handler has no element. */
export function compileHandler(page: Page, element: TreeNode | undefined, type: string, body: string, line: number) {
  const form = element && /^(?:button|input|select|textarea)$/.test(element.tag) && Reflect.get(wrap(element), 'form');
  const scopes = element ? [wrap(page.document), form || {}, wrap(element)] : [];
  const parameters = !element && type === 'error' ? 'event, source, lineno, colno, error' : 'event';
  const opening = scopes.map((_, index) => `with (arguments[${index}]) `).join('');
  const text = `(function () { ${opening}return function on${type}(${parameters}) { ${body}\n} })`;
  try {
    return (page.frame.scripts.evaluate({ text, name: page.file, line: line + 1 }) as Callback)(...scopes) as object;
  } catch (error) {
    host.report(error);
    return null;
  }
}
