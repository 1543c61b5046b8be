// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface, without going back or forward.
import { fail } from '../dom/checked_mutation';
import { failed, requireArguments } from '../dom/idl';
import { resolveIn } from '../dom/reflection';
import { perNode } from '../dom/tree';
import { origin } from '../internal/agent';
import { clone } from '../internal/structured_clone';
import { withOnly } from '../internal/surface';
import { pageOf } from './page';

export const historyOf = perNode(({ document }) => {
  const page = pageOf(document);
  const changeEntry =
    (method: string) =>
    (...args: unknown[]) => {
      const opening = failed(method, 'History');
      requireArguments(args.length, 2, opening);
      const [state, , given = null] = args;
      const { data } = clone(state, [], opening);
      const url = given === null ? document.url : resolveIn(document, `${given}`);
      if (!url?.startsWith(`${origin}/`)) {
        const place = `a document with origin '${origin}' and URL '${document.url}'`;
        fail(opening, 'Security', `A history state object with URL '${url}' cannot be created in ${place}.`);
      }
      document.url = url as string;
      page.historyState = data ?? null;
    };
  const history = {
    [Symbol.toStringTag]: 'History',
    get state() {
      return page.historyState;
    },
    pushState: changeEntry('pushState'),
    replaceState: changeEntry('replaceState'),
  };
  return withOnly(history, 'history');
});
