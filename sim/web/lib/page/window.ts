// The members that a window has by way of its document.
import { listenerAdded } from '../dom/event_target';
import globals from '../dom/surface/globals.json';
import {
  attributeOf,
  elementById,
  elementsNamed,
  inTreeOrder,
  isExposedByName,
  type TreeNode,
  words,
} from '../dom/tree';
import { defineLazy, defineValue } from '../internal/surface';
import type { Frame } from './frame';

const wrap = (node?: TreeNode | null) => require<typeof import('../dom/wrappers')>('../dom/wrappers').wrap(node);
const interfaces = () => require<typeof import('../dom/interfaces')>('../dom/interfaces');
const ownClasses = () => require<typeof import('./own_classes')>('./own_classes');
const computedStyle = () => require<typeof import('../dom/computed_style')>('../dom/computed_style');
const unmeasured = () => require<typeof import('../dom/unmeasured')>('../dom/unmeasured');
const location = () => require<typeof import('./location')>('./location');

const nodeFilter = {
  FILTER_ACCEPT: 1,
  FILTER_REJECT: 2,
  FILTER_SKIP: 3,
  SHOW_ALL: 0xffffffff,
  SHOW_ELEMENT: 1,
  SHOW_TEXT: 4,
  SHOW_COMMENT: 128,
};

/** A global that a script may assign to or declare again. */
function defineLive(holder: object, name: string, get: () => unknown, set?: (value: unknown) => void): void {
  set ??= function (this: object, value) {
    defineValue(this, name, value);
  };
  Object.defineProperty(holder, name, { get, set, configurable: true, enumerable: true });
}

function legacyFactories(frame: Frame) {
  const make = (tag: string, fields: Record<string, unknown>) => {
    const { createElement } = require<typeof import('../dom/tree')>('../dom/tree');
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    return Object.assign(wrap(createElement(frame.page.document, tag)) as object, Object.fromEntries(given));
  };
  return {
    Image: function (width?: number, height?: number) {
      return make('img', { width, height });
    },
    Option: function (text?: string, value?: string, defaultSelected?: boolean, selected?: boolean) {
      return make('option', { text, value, defaultSelected, selected: selected ?? (defaultSelected && false) });
    },
  };
}

export function installWindow(frame: Frame): void {
  const { window, owner } = frame;
  const makeInterface = (name: string) =>
    owner ? ownClasses().interfaceIn(window, name) : interfaces().interfaceNamed(name);
  for (const name of words(globals.interfaces)) defineLazy(window, name, makeInterface, false);
  if (owner) ownClasses().separateClasses(window);
  defineLazy(window, 'WebKitMutationObserver', () => Reflect.get(window, 'MutationObserver'), false);
  defineLazy(window, 'getComputedStyle', () => computedStyle().getComputedStyle);
  defineLazy(window, 'matchMedia', () => unmeasured().matchMedia);
  for (const name of ['scroll', 'scrollTo', 'scrollBy']) defineValue(window, name, () => frame.page.scroll());
  for (const [name, factory] of Object.entries(legacyFactories(frame))) defineValue(window, name, factory, false);
  defineValue(window, 'NodeFilter', nodeFilter, false);
  defineValue(window, listenerAdded, (type: string) => frame.page.listenerAdded(frame.page.document, type), false);
  defineLive(
    window,
    'document',
    () => wrap(frame.page.document),
    () => {},
  );
  defineLive(
    window,
    'location',
    () => location().locationOf(frame.page.document),
    (url) => frame.page.followLink(`${url}`),
  );
  defineLive(window, 'history', () => require<typeof import('./history')>('./history').historyOf(frame.page.document));
  for (const name of ['name', 'status']) {
    let text = (name === 'name' && owner && attributeOf(owner.element, 'name')) || '';
    defineLive(
      window,
      name,
      () => text,
      (value) => (text = `${value}`),
    );
  }
  defineLive(window, 'frames', () => window);
  defineLive(window, 'length', () => frame.children.length);
  defineLive(
    window,
    'top',
    () => (frame.page.isGone ? null : frame.top.window),
    () => {},
  );
  defineLive(window, 'parent', () => (frame.page.isGone ? null : (owner?.frame ?? frame).window));
  defineLive(window, 'frameElement', () => (frame.page.isGone ? null : wrap(owner?.element)));
  defineLive(window, 'closed', () => frame.page.isGone);
  defineLive(window, 'customElements', () => {
    const { registryOf } = require<
      typeof import('../dom/interfaces/custom_element_registry')
    >('../dom/interfaces/custom_element_registry');
    return registryOf(frame.page.document);
  });
  // No script may declare these again.
  for (const name of ['document', 'location', 'top']) Object.defineProperty(window, name, { configurable: false });
  Object.defineProperty(window, 'window', { writable: false, configurable: false });
  frame.record.baseUrl = () =>
    require<typeof import('../dom/reflection')>('../dom/reflection').baseUrlOf(frame.page.document);
}

const namedProperties = new WeakMap<Frame, object>();

/** Between `Window.prototype` and `EventTarget.prototype`, so that any real global hides its members. */
function namedPropertiesOf(frame: Frame): object {
  if (!namedProperties.has(frame)) {
    const prototype = Object.getPrototypeOf(frame.window);
    const holder = Object.create(Object.getPrototypeOf(prototype));
    Object.setPrototypeOf(prototype, holder);
    namedProperties.set(frame, holder);
  }
  return namedProperties.get(frame) as object;
}

/** https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object */
export function nameOnWindow(frame: Frame, name: string, get: (() => unknown) | undefined): void {
  const holder = namedPropertiesOf(frame);
  if (!get) Reflect.deleteProperty(holder, name);
  else if (!(name in Object.getPrototypeOf(holder))) defineLive(holder, name, get);
}

export function nameElement(frame: Frame, id: string, exists: boolean): void {
  nameOnWindow(frame, id, exists ? () => wrap(elementById(frame.page.document, id)) : undefined);
}

/** https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem */
export function exposeName(frame: Frame, name: string): void {
  const { document } = frame.page;
  const named = () => elementsNamed(document, name, isExposedByName);
  const find = () => wrap(inTreeOrder(named())[0]);
  const wrapper = wrap(document) as object;
  if (!(name in Object.getPrototypeOf(wrapper))) defineLive(wrapper, name, () => find() ?? undefined);
  if (!document.ids.has(name)) nameOnWindow(frame, name, named().next().done ? undefined : find);
}
