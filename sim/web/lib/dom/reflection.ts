// Properties that mirror an attribute: https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect
import { host } from './host';
import { setAttribute, setFlag } from './mutation';
import { attributeOf, type DocumentNode, findBelow, hasAttribute, type TreeNode, words } from './tree';
import { nodeKey, type Wrapper } from './wrappers';

export type Reflection = [
  kind: 'string' | 'boolean' | 'number' | 'url' | 'keyword',
  attribute: string,
  whenMissing: unknown,
  whenInvalid?: string,
  keywords?: string,
];

export function baseUrlOf(document: DocumentNode): string {
  const head = document.last?.first;
  const base = head && findBelow(head, (node) => node.tag === 'base' && hasAttribute(node, 'href'));
  const fallback = document.baseUrl ?? document.url;
  return (base && host.resolveUrl(attributeOf(base, 'href') as string, fallback)) ?? fallback;
}

/** Undefined if the text is no URL. */
export const resolveIn = (node: TreeNode, url: string) => host.resolveUrl(url.trim(), baseUrlOf(node.document));

function read(element: TreeNode, [kind, name, whenMissing, whenInvalid, keywords]: Reflection): unknown {
  const text = attributeOf(element, name);
  if (kind === 'boolean') return text !== null;
  if (kind === 'url' && !text && whenMissing) return element.document.url;
  if (text === null) return whenMissing;
  if (kind === 'url') return resolveIn(element, text) ?? text;
  if (kind === 'number') return Number.isNaN(parseInt(text, 10)) ? whenMissing : parseInt(text, 10);
  if (kind === 'keyword') return words(keywords).includes(text.toLowerCase()) ? text.toLowerCase() : whenInvalid;
  return text;
}

function write(element: TreeNode, [kind, name, whenMissing]: Reflection, value: unknown): void {
  if (kind === 'boolean') setFlag(element, name, value);
  else if (kind === 'number') setAttribute(element, name, `${Number(value) | 0}`);
  else setAttribute(element, name, whenMissing === null && (value ?? null) === null ? null : `${value}`);
}

export function reflect(prototype: object, reflections: Record<string, Reflection>): void {
  for (const [key, reflection] of Object.entries(reflections)) {
    Object.defineProperty(prototype, key, {
      enumerable: true,
      configurable: true,
      get(this: Wrapper) {
        return read(this[nodeKey], reflection);
      },
      set(this: Wrapper, value) {
        write(this[nodeKey], reflection, value);
      },
    });
  }
}
