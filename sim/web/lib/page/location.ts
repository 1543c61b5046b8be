// `location`, and the only navigation that is modelled: to a fragment of the same page.
import { dispatchTrusted } from '../dom/event_target';
import { host } from '../dom/host';
import { createEvent } from '../dom/interfaces/events';
import { resolveIn } from '../dom/reflection';
import { perNode } from '../dom/tree';
import { type Page, pageOf } from './page';

const withoutFragment = (url: string) => url.replace(/#.*/, '');

export function followLink(page: Page, given: string): void {
  const { document, window } = page;
  if (/^javascript:\s*(?:void\s*\(?0\)?)?;?$/.test(given)) return;
  const [oldURL, newURL = given] = [document.url, resolveIn(document, given)];
  if (!newURL.includes('#') || withoutFragment(newURL) !== withoutFragment(oldURL))
    host.refuse(`navigating to ${newURL}`);
  document.url = newURL;
  page.historyState = null;
  dispatchTrusted(window, createEvent('PopStateEvent', 'popstate', {}));
  if (newURL === oldURL) return;
  page.queueTask(
    () => dispatchTrusted(window, createEvent('HashChangeEvent', 'hashchange', { oldURL, newURL })),
    'domManipulation',
  );
}

export const locationOf = perNode((node) => {
  const { document } = node;
  const go = (url: unknown) => followLink(pageOf(node), `${url}`);
  const location = {
    assign: go,
    replace: go,
    reload: () => host.refuse('location.reload'),
    toString: () => document.url,
  };
  const parts = /^(?<protocol>[^:]+:)(?:\/\/(?<host>[^/]*))?(?<pathname>[^?#]*)(?<search>\?[^#]+)?\??(?<hash>#.+)?/;
  const read = (key: string) => {
    const groups = parts.exec(document.url)?.groups ?? {};
    const origin = groups.host ? `${groups.protocol}//${groups.host}` : 'null';
    return { ...groups, href: document.url, hostname: groups.host, origin }[key] ?? '';
  };
  const write = (key: string, value: string) => {
    if (key === 'href') return go(value);
    if (key !== 'hash') return host.refuse(`setting location.${key}`);
    const hash = value.startsWith('#') ? value : `#${value}`;
    if (hash !== (read('hash') || '#')) go(hash);
  };
  for (const key of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
    Object.defineProperty(location, key, {
      enumerable: true,
      get: () => read(key),
      set: (value) => write(key, `${value}`),
    });
  }
  return Object.defineProperty(location, Symbol.toStringTag, { value: 'Location' });
});
