// Elements that have a few members of their own, beyond those that mirror attributes.
import { getHandler, setHandler } from '../event_handlers';
import { host } from '../host';
import { handlersOf } from '../interfaces';
import { setAttribute, setFlag, setText } from '../mutation';
import { resolveIn } from '../reflection';
import { attributeOf, hasAttribute, isElement, textOf, type TreeNode } from '../tree';
import { nodeKey, wrap, Wrapper } from '../wrappers';

export class TemplateMembers extends Wrapper {
  get content() {
    return wrap(this[nodeKey].content);
  }
}

export class AnchorMembers extends Wrapper {
  get text() {
    return textOf(this[nodeKey]);
  }

  set text(value) {
    setText(this[nodeKey], `${value}`);
  }

  toString() {
    const href = attributeOf(this[nodeKey], 'href');
    return href === null ? '' : (resolveIn(this[nodeKey], href) ?? href);
  }
}

for (const part of ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const) {
  Object.defineProperty(AnchorMembers.prototype, part, {
    configurable: true,
    get(this: Wrapper) {
      const { URL } = require<typeof import('../../internal/url')>('../../internal/url');
      const url = URL.parse(AnchorMembers.prototype.toString.call(this));
      return url ? Reflect.get(url, part) : part === 'protocol' ? ':' : '';
    },
    set: () => host.refuse(`setting HTMLAnchorElement.${part}`),
  });
}

export class ScriptMembers extends Wrapper {
  get text() {
    return textOf(this[nodeKey]);
  }

  set text(value) {
    setText(this[nodeKey], `${value}`);
  }

  get async() {
    return this[nodeKey].isAsyncByDefault || hasAttribute(this[nodeKey], 'async');
  }

  set async(value) {
    this[nodeKey].isAsyncByDefault = false;
    setFlag(this[nodeKey], 'async', value);
  }
}

export class ImageMembers extends Wrapper {
  get complete() {
    return !this[nodeKey].document.browsing?.isLoading(this[nodeKey]);
  }
}

export class IframeMembers extends Wrapper {
  get contentWindow() {
    return this[nodeKey].document.browsing?.windowOf(this[nodeKey]) ?? null;
  }

  get contentDocument() {
    return (this.contentWindow as { document: unknown } | null)?.document ?? null;
  }
}

const assignedTo = (slot: TreeNode, options?: { flatten?: boolean }) =>
  options?.flatten
    ? host.refuse("a slot's flatten option")
    : require<typeof import('../slots')>('../slots').assignedTo(slot);

export class SlotMembers extends Wrapper {
  assignedNodes(options?: object) {
    return assignedTo(this[nodeKey], options).map((node) => wrap(node));
  }

  assignedElements(options?: object) {
    return assignedTo(this[nodeKey], options)
      .filter(isElement)
      .map((node) => wrap(node));
  }
}

export class ProgressMembers extends Wrapper {
  get max() {
    return Math.max(Number(attributeOf(this[nodeKey], 'max')), 0) || 1;
  }

  set max(value) {
    if (value > 0) setAttribute(this[nodeKey], 'max', `${Number(value)}`);
  }

  get value() {
    return Math.min(Math.max(Number(attributeOf(this[nodeKey], 'value')) || 0, 0), this.max);
  }

  set value(value) {
    setAttribute(this[nodeKey], 'value', `${Math.max(Number(value), 0)}`);
  }
}

/** The body's handlers for the window's events are the window's. */
export class BodyMembers {}

for (const type of handlersOf('HTMLBodyElement')) {
  Object.defineProperty(BodyMembers.prototype, `on${type}`, {
    configurable: true,
    get(this: Wrapper) {
      return getHandler(this[nodeKey].document.browsing?.window ?? this, type);
    },
    set(this: Wrapper, value) {
      setHandler(this[nodeKey].document.browsing?.window ?? this, type, value);
    },
  });
}
