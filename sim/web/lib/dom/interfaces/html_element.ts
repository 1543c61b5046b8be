// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
import type { Event } from '../event';
import { activate } from '../event_target';
import type { Interface } from '../interfaces';
import { insert, replaceAll, setAttribute } from '../mutation';
import { attributeOf, createElement, createFragment, createText, perNode } from '../tree';
import { nodeKey, Wrapper } from '../wrappers';
import { unmeasured } from './element';

const focus = () => require<typeof import('../focus')>('../focus');
const activation = () => require<typeof import('../activation')>('../activation');

const datasetOf = perNode((node) => require<typeof import('./dataset')>('./dataset').dataset(node));
const styleOf = perNode((node) => require<typeof import('./style')>('./style').inlineStyle(node));

export class HtmlOrSvgElement extends Wrapper {
  get dataset() {
    return datasetOf(this[nodeKey]);
  }

  get style() {
    return styleOf(this[nodeKey]);
  }

  set style(cssText) {
    Object.assign(styleOf(this[nodeKey]), { cssText });
  }

  get nonce() {
    return attributeOf(this[nodeKey], 'nonce') ?? '';
  }

  set nonce(value) {
    setAttribute(this[nodeKey], 'nonce', `${value}`);
  }

  get tabIndex() {
    const index = parseInt(attributeOf(this[nodeKey], 'tabindex') ?? '', 10);
    return Number.isNaN(index) ? (focus().takesFocusByItself(this[nodeKey]) ? 0 : -1) : index;
  }

  set tabIndex(value) {
    setAttribute(this[nodeKey], 'tabindex', `${value | 0}`);
  }

  focus() {
    const element = this[nodeKey];
    if (element.document.browsing && focus().isFocusable(element)) focus().moveFocus(element.document, element);
  }

  blur() {
    const { document } = this[nodeKey];
    if (document.focused === this[nodeKey]) focus().moveFocus(document, null);
  }
}

export class HtmlElementMembers extends Wrapper {
  static construct = (target: Interface, _: unknown[], base: string) =>
    require<typeof import('../custom_elements')>('../custom_elements').constructElement(target, base);

  get innerText() {
    return require<typeof import('../inner_text')>('../inner_text').innerTextOf(this[nodeKey]);
  }

  set innerText(value) {
    const { document } = this[nodeKey];
    const fragment = createFragment(document);
    (value === null ? '' : `${value}`).split(/\r\n?|\n/).forEach((line, index) => {
      if (index > 0) insert(createElement(document, 'br'), fragment);
      if (line) insert(createText(document, line), fragment);
    });
    replaceAll(this[nodeKey], fragment);
  }

  get contentEditable() {
    const value = attributeOf(this[nodeKey], 'contenteditable');
    return value === null ? 'inherit' : value.toLowerCase() || 'true';
  }

  set contentEditable(value) {
    setAttribute(this[nodeKey], 'contenteditable', value === 'inherit' ? null : `${value}`);
  }

  get offsetWidth() {
    return unmeasured('HTMLElement.offsetWidth');
  }

  get offsetHeight() {
    return unmeasured('HTMLElement.offsetHeight');
  }

  click() {
    activation().simulateClick(this[nodeKey], false);
  }

  /** Only a mouse event activates. */
  [activate](event: Event) {
    return 'button' in event ? activation().activationOf(this[nodeKey], event) : undefined;
  }
}
