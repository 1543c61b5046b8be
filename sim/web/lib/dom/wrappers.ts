// The objects that a program holds in place of the tree's nodes.
import { dispatchTrusted, hasListener } from './event_target';
import { Event, type EventInit } from './event';
import { interfaceNamed } from './interfaces';
import { COMMENT, DOCTYPE, DOCUMENT, FRAGMENT, lineOf, SVG, TEXT, type TreeNode } from './tree';

export const nodeKey = Symbol('node');
/** The window whose classes an object belongs to, if that is an iframe's. */
export const homeKey = Symbol('home');

/** The base of each class that supplies an interface's members. Such a class is never instantiated. */
export class Wrapper {
  declare [nodeKey]: TreeNode;
}

const ofType: Record<number, string | undefined> = {
  [TEXT]: 'Text',
  [COMMENT]: 'Comment',
  [DOCUMENT]: 'HTMLDocument',
  [DOCTYPE]: 'DocumentType',
  [FRAGMENT]: 'DocumentFragment',
};

function interfaceOf({ type, host, tag, name, namespace }: TreeNode): string {
  if (host) return 'ShadowRoot';
  if (ofType[type]) return ofType[type];
  const { html, svg } = require<Record<string, Record<string, string>>>('./surface/tags.json');
  if (tag) return Object.hasOwn(html, tag) ? html[tag] : tag.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement';
  if (namespace === SVG) return Object.hasOwn(svg, name) ? svg[name] : 'SVGElement';
  return namespace === 'http://www.w3.org/1998/Math/MathML' ? 'MathMLElement' : 'Element';
}

export function wrapAs(node: TreeNode, prototype: object): object {
  if (node.wrapper) return Object.setPrototypeOf(node.wrapper, prototype);
  const wrapper = Object.create(prototype);
  wrapper[nodeKey] = node;
  const home = node.document.browsing?.window;
  if (home && home !== globalThis) wrapper[homeKey] = home;
  if (node.tag !== 'form' && node.tag !== 'select') return (node.wrapper = wrapper);
  const { withNamedControls } = require<typeof import('./interfaces/form')>('./interfaces/form');
  return (node.wrapper = withNamedControls(wrapper));
}

export function wrap(node: TreeNode): object;
export function wrap(node: TreeNode | null | undefined): object | null;
export function wrap(node: TreeNode | null | undefined): object | null {
  return node ? (node.wrapper ?? wrapAs(node, interfaceNamed(interfaceOf(node)).prototype)) : null;
}

export const nodeIn = (value: unknown): TreeNode | undefined => (value as Wrapper | null | undefined)?.[nodeKey];

export function nodeArgument(opening: string, value: unknown, position = 1, type = 'Node'): TreeNode {
  const node = nodeIn(value);
  if (!node) throw new TypeError(`${opening}parameter ${position} is not of type '${type}'.`);
  return node;
}

/** Whether an event at this node could reach any listener. If not, neither it nor the wrappers need be made. */
export function isHeard(node: TreeNode, type: string): boolean {
  const { browsing } = node.document;
  if (browsing && hasListener(browsing.window, type)) return true;
  return lineOf(node).some(({ wrapper, shadow }) => shadow || (wrapper && hasListener(wrapper, type)));
}

export function fireAt(node: TreeNode, type: string, init?: EventInit): boolean {
  return !isHeard(node, type) || dispatchTrusted(wrap(node), new Event(type, init));
}
