// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
import { fire } from '../dom/event_target';
import { host } from '../dom/host';
import { baseUrlOf, resolveIn } from '../dom/reflection';
import type { ElementSteps } from '../dom/steps';
import { attributeOf, hasAttribute, perNode, type TreeNode } from '../dom/tree';
import { fireAt, wrap } from '../dom/wrappers';
import { origin } from '../internal/agent';
import { latencyOf, readResource } from '../internal/resources';
import type { Waiting } from '../internal/tasks';
import { createWindow, destroyWindow } from '../internal/windows';
import { Frame } from './frame';
import { Page, pageOf } from './page';
import { addSkeleton, parseInto } from './start';
import { installWindow, nameOnWindow } from './window';

interface Content {
  frame?: Frame;
  /** It still shows the blank document that it began with, whose window the next document takes over. */
  isInitial?: boolean;
  navigation?: Waiting;
  endLoadDelay?(checksAtOnce?: boolean): void;
}

/** The trip through the browser's own process, on top of a file's usual cost. */
const navigationMs = 13;

const contentOf = perNode((): Content => ({}));

export const frameIn = (iframe: TreeNode) => contentOf(iframe).frame;

function listChildren(parent: Frame, change: (children: Frame[]) => void): void {
  const name = (isThere: boolean) =>
    parent.children.forEach((child, index) => {
      const given = child.owner && attributeOf(child.owner.element, 'name');
      if (given) nameOnWindow(parent, given, isThere ? () => child.window : undefined);
      if (isThere) Object.defineProperty(parent.window, index, { value: child.window, configurable: true });
      else Reflect.deleteProperty(parent.window, index);
    });
  name(false);
  change(parent.children);
  name(true);
}

function openFrame(element: TreeNode): Frame {
  const parent = pageOf(element).frame;
  const frame = new Frame(createWindow(), { frame: parent, element });
  installWindow(frame);
  listChildren(parent, (children) => children.push(frame));
  return (contentOf(element).frame = frame);
}

function closeFrame(frame: Frame): void {
  const { page, owner, window } = frame;
  if (page.isGone || !owner) return;
  page.fireTransition('pagehide');
  fireAt(page.document, 'visibilitychange', { bubbles: true });
  fire(window, 'unload');
  for (const child of [...frame.children]) closeFrame(child);
  page.document.browsing = undefined;
  destroyWindow(frame.record);
  contentOf(owner.element).frame = undefined;
  listChildren(owner.frame, (children) => children.splice(children.indexOf(frame), 1));
}

function openPage(iframe: TreeNode, frame: Frame, url: string, file: string): Page {
  const page = new Page(frame, url, file);
  if (url.startsWith('about:')) page.document.baseUrl = baseUrlOf(iframe.document);
  return page;
}

function commit(iframe: TreeNode, url: string, markup: string, file: string): void {
  const content = contentOf(iframe);
  if (content.frame && content.isInitial) content.frame.page.document.browsing = undefined;
  else if (content.frame) closeFrame(content.frame);
  content.isInitial = false;
  const page = openPage(iframe, content.frame ?? openFrame(iframe), url, file);
  page.owner = {
    loaded: () => fireAt(iframe, 'load'),
    shown: () => content.navigation?.isWaiting || endLoadDelay(content, true),
  };
  parseInto(page, markup);
}

function endLoadDelay(content: Content, checksAtOnce: boolean): void {
  const end = content.endLoadDelay;
  content.endLoadDelay = undefined;
  end?.(checksAtOnce);
}

/** Undefined for a blank one. */
function destinationOf(iframe: TreeNode): string | undefined {
  if (hasAttribute(iframe, 'srcdoc')) return 'about:srcdoc';
  const src = attributeOf(iframe, 'src');
  const url = src && resolveIn(iframe, src);
  if (!url || url === 'about:blank') return undefined;
  for (let frame: Frame | undefined = pageOf(iframe).frame; frame; frame = frame.owner?.frame) {
    if (frame.page.document.url === url) host.refuse(`an iframe that holds its own page (${url})`);
  }
  return url.startsWith(`${origin}/`) ? url : host.refuse(`an iframe of another origin (${url.slice(0, 60)})`);
}

function navigate(iframe: TreeNode, url: string): void {
  const [content, parent] = [contentOf(iframe), pageOf(iframe)];
  const srcdoc = attributeOf(iframe, 'srcdoc') ?? '';
  const arrive = () => {
    const resource = url.startsWith('about:') ? { text: srcdoc, name: url } : readResource(url);
    commit(iframe, url, resource?.text ?? '', resource?.name ?? url);
  };
  content.navigation?.cancel();
  content.endLoadDelay ??= parent.delayLoad();
  content.navigation = parent.frame.tasks.queueFromOutside(
    'networking',
    arrive,
    'resourceLoad',
    navigationMs + latencyOf(url),
  );
}

export const iframeSteps: ElementSteps = {
  connected(iframe) {
    if (frameIn(iframe)) return;
    const feature = ['sandbox', 'credentialless'].find((name) => hasAttribute(iframe, name));
    if (feature) host.refuse(`an iframe's ${feature} attribute`);
    const url = destinationOf(iframe);
    const blank = openPage(iframe, openFrame(iframe), 'about:blank', '');
    addSkeleton(blank);
    Object.assign(blank.document, { readyState: 'complete', mode: 'quirks' });
    contentOf(iframe).isInitial = true;
    if (url) return navigate(iframe, url);
    blank.owner = { loaded: () => fire(wrap(iframe), 'load'), shown() {} };
    blank.owner.loaded();
  },

  attributeChanged(iframe, name) {
    if (!frameIn(iframe) || !(name === 'srcdoc' || (name === 'src' && !hasAttribute(iframe, 'srcdoc')))) return;
    navigate(iframe, destinationOf(iframe) ?? 'about:blank');
  },

  disconnected(iframe) {
    const content = contentOf(iframe);
    content.navigation?.cancel();
    if (content.frame) closeFrame(content.frame);
    endLoadDelay(content, false);
  },
};
