// The files that a page names, on their way.
import { resolveIn } from '../dom/reflection';
import { allBelow, attributeOf, isElement, type TreeNode, words } from '../dom/tree';
import { describeNext } from '../internal/tracing';
import { isServed, latencyOf, readResource, type Resource } from '../internal/resources';
import { Awaited, type Page } from './page';

/** A file that the markup names is asked for before the first script starts, and can be there by then. */
const preloadLeadMs = 1;

export class Download extends Awaited {
  /** Undefined if it is missing, or from a site that the world does not describe. */
  resource?: Resource;

  constructor(
    page: Page,
    readonly url: string,
    headStartMs = 0,
  ) {
    super();
    const arrive = () => {
      if (page.isGone) return;
      if (isServed(url)) this.resource = readResource(url);
      this.markReady();
    };
    describeNext?.(`load ${url}`);
    if (url.startsWith('data:')) page.queueTask(arrive);
    else page.frame.tasks.queueFromOutside('networking', arrive, 'resourceLoad', latencyOf(url) - headStartMs);
  }
}

export function download(page: Page, url: string): Download {
  const early = page.preloaded.get(url);
  page.preloaded.delete(url);
  return early ?? new Download(page, url);
}

export const isStyleSheetLink = (element: TreeNode): boolean =>
  element.tag === 'link' && words(attributeOf(element, 'rel')?.toLowerCase()).join() === 'stylesheet';

/** Chrome looks ahead of the parser, so that the files come side by side. */
export function preload(page: Page, markup: string): void {
  if (!/<(?:script|img|link)\b[^>]*\s(?:src|href)\s*=/i.test(markup)) return;
  const ahead = require<typeof import('../dom/markup')>('../dom/markup').parseInert(markup, true);
  ahead.baseUrl = page.document.baseUrl ?? page.document.url;
  for (const element of allBelow(ahead, isElement)) {
    const kind = element.tag === 'script' && require<typeof import('./scripts')>('./scripts').kindOf(element);
    if (!kind && element.tag !== 'img' && !isStyleSheetLink(element)) continue;
    const given = attributeOf(element, element.tag === 'link' ? 'href' : 'src');
    const url = given && resolveIn(element, given);
    if (!url || page.preloaded.has(url)) continue;
    if (kind === 'module') page.frame.modules.preloadModule(url, preloadLeadMs);
    else page.preloaded.set(url, new Download(page, url, preloadLeadMs));
  }
}
