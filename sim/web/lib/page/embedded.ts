// Images, style sheets and the other elements that fire events of their own accord.
import { setSheet } from '../dom/cascade';
import { hasListener } from '../dom/event_target';
import { host } from '../dom/host';
import { setFlag } from '../dom/mutation';
import { resolveIn } from '../dom/reflection';
import type { ElementSteps } from '../dom/steps';
import { queueToggle } from '../dom/toggle';
import { attributeOf, closest, elementsNamed, hasAttribute, perNode, rootOf, textOf, type TreeNode } from '../dom/tree';
import { fireAt } from '../dom/wrappers';
import { isServed } from '../internal/resources';
import { type Download, download, isStyleSheetLink } from './downloads';
import { Awaited, pageOf } from './page';

/** Only an element's latest request counts. */
export const loadOf = perNode(() => ({ requests: 0, isUnderway: false }));

const listensTo = ({ wrapper }: TreeNode, ...types: string[]) =>
  wrapper && types.some((type) => hasListener(wrapper, type));

function refuseIfHeard(element: TreeNode, what: string): void {
  if (listensTo(element, 'load', 'error')) host.refuse(`the load or error event of ${what}`);
}

/** Gives a function that queues the element's `load` or `error`. Until that has fired, the page's `load` waits. */
function beginLoad(element: TreeNode, afterEvent?: () => void): (type?: 'load' | 'error') => void {
  const [page, load] = [pageOf(element), loadOf(element)];
  const request = ++load.requests;
  const endDelay = page.delayLoad();
  load.isUnderway = true;
  return (type) =>
    page.queueTask(() => {
      if (request === load.requests) load.isUnderway = false;
      if (request === load.requests && type) fireAt(element, type);
      afterEvent?.();
      endDelay(true);
    }, 'domManipulation');
}

function outcomeOf(element: TreeNode, { url, resource }: Download, isUsable: boolean): 'load' | 'error' | undefined {
  if (isServed(url)) return resource && isUsable ? 'load' : 'error';
  refuseIfHeard(element, `${url}, which world.network does not have,`);
}

const looksLikeImage = (text = '') => /^(?:.PNG|GIF8|\uFFFD\uFFFD|RIFF|BM|\0\0)|<svg\b/.test(text);

function loadImage(image: TreeNode): void {
  const finish = beginLoad(image);
  const request = loadOf(image).requests;
  // The request is made in a microtask, so that a script can set several attributes first.
  host.queueMicrotask(() => {
    const src = attributeOf(image, 'src');
    if (request !== loadOf(image).requests || src === null) return finish();
    if (hasAttribute(image, 'srcset') || attributeOf(image, 'loading') === 'lazy') {
      refuseIfHeard(image, 'an image that depends on the viewport');
      return finish();
    }
    const url = src && resolveIn(image, src);
    if (!url) return finish('error');
    if (url.startsWith('data:')) return finish(/^data:image\/[^,]*,./.test(url) ? 'load' : 'error');
    const file = download(pageOf(image), url);
    file.whenReady(() => finish(outcomeOf(image, file, looksLikeImage(file.resource?.text))));
  });
}

export const imageSteps: ElementSteps = {
  attributeChanged: (image, name) => void (name === 'src' && loadImage(image)),
};

function useSheet(owner: TreeNode, text: string): void {
  setSheet(owner, text);
  pageOf(owner).styled(text);
}

function loadSheet(link: TreeNode): void {
  const href = attributeOf(link, 'href');
  if (!link.isConnected || !href) return;
  const url = resolveIn(link, href);
  if (!url || !isStyleSheetLink(link)) return refuseIfHeard(link, 'a link that is no style sheet');
  const page = pageOf(link);
  const sheet = Object.assign(new Awaited(), { isInBody: closest(link, 'body') !== null });
  const finish = beginLoad(link, () => sheet.markReady());
  const file = download(page, url);
  if (link.isBeingParsed && attributeOf(link, 'media') !== 'print') page.sheets.push(sheet);
  file.whenReady(() => {
    if (file.resource) useSheet(link, file.resource.text);
    else if (!isServed(url)) setSheet(link, '', url);
    finish(outcomeOf(link, file, true));
  });
}

export const linkSteps: ElementSteps = {
  connected: loadSheet,
  attributeChanged: (link, name) => void ((name === 'href' || name === 'rel') && loadSheet(link)),
};

function applyStyle(style: TreeNode): void {
  if (style.isBeingParsed || !style.isConnected) return;
  useSheet(style, textOf(style));
  beginLoad(style)('load');
}

export const styleSteps: ElementSteps = { connected: applyStyle, childrenChanged: applyStyle, parsed: applyStyle };

/** Those with the same name form an accordion, of which one at most is open. */
function openPeersOf(details: TreeNode): TreeNode[] {
  const name = attributeOf(details, 'name');
  const isOpenPeer = (node: TreeNode) => node !== details && node.tag === 'details' && hasAttribute(node, 'open');
  return name && details.parent ? [...elementsNamed(rootOf(details), name, isOpenPeer)] : [];
}

function closeIfSecond(details: TreeNode): void {
  if (hasAttribute(details, 'open') && openPeersOf(details).length > 0) setFlag(details, 'open', false);
}

const settled = new WeakSet<TreeNode>();

export const detailsSteps: ElementSteps = {
  connected(details) {
    // Those that came with it, further on, have their turn next.
    if (openPeersOf(details).some((peer) => settled.has(peer))) closeIfSecond(details);
    settled.add(details);
  },
  disconnected: (details) => void settled.delete(details),
  attributeChanged(details, name, old, value) {
    if (name === 'name') closeIfSecond(details);
    if (name !== 'open' || (old === null) === (value === null)) return;
    const endDelay = pageOf(details).delayLoad();
    queueToggle(details, old === null ? 'closed' : 'open', value === null ? 'closed' : 'open', () => endDelay(true));
    if (value !== null) for (const peer of openPeersOf(details)) setFlag(peer, 'open', false);
  },
};

export const metaSteps: ElementSteps = {
  connected(meta) {
    const directive = attributeOf(meta, 'http-equiv')?.toLowerCase();
    if (directive === 'refresh') host.refuse('<meta http-equiv="refresh">');
  },
};

export const mediaSteps: ElementSteps = {
  listened(element, type) {
    if (!/^(?:click|pointer|mouse|key|touch|focus|blur)/.test(type))
      host.refuse(`the ${type} event of <${element.tag}>`);
  },
};
