// https://html.spec.whatwg.org/multipage/custom-elements.html
import { host } from './host';
import type { Interface } from './interfaces';
import { dropReactions, enqueueCallback, enqueueReaction, watchers } from './reactions';
import { createElement, type DocumentNode, perNode, type TreeNode } from './tree';
import { nodeIn, wrapAs } from './wrappers';

export interface Definition {
  name: string;
  document: DocumentNode;
  type: Interface;
  callbacks: Record<string, Callback | undefined>;
  observedAttributes: string[];
  /** The elements whose constructors are running for an upgrade. */
  upgrading: TreeNode[];
}

export const definitionsOf = perNode(() => new Map<string, Definition>());
export const definitionOfType = new Map<Interface, Definition>();

/** What `super()` gives in a custom element's constructor. */
export function constructElement(type: Interface, base: string): object {
  const definition = definitionOfType.get(type);
  if (!definition || base !== 'HTMLElement') throw new TypeError(`Failed to construct '${base}': Illegal constructor`);
  const element = definition.upgrading.pop() ?? createElement(definition.document, definition.name);
  element.definition = definition;
  return wrapAs(element, type.prototype);
}

/** Runs the constructor, and gives undefined if it throws. */
const construct = ({ type }: Definition) => nodeIn(host.call(Reflect.construct, undefined, [type, []]));

function upgrade(element: TreeNode, definition: Definition): void {
  if (element.definition !== undefined) return;
  element.definition = definition;
  for (const { name, value, namespace } of element.attributes) {
    if (!definition.observedAttributes.includes(name)) continue;
    enqueueCallback(element, 'attributeChangedCallback', [name, null, value, namespace ?? null]);
  }
  if (element.isConnected) enqueueCallback(element, 'connectedCallback');
  definition.upgrading.push(element);
  if (construct(definition)) return;
  definition.upgrading = definition.upgrading.filter((each) => each !== element);
  element.definition = null;
  dropReactions(element);
}

export function mayUpgrade(element: TreeNode): void {
  if (element.definition !== undefined || !element.tag.includes('-')) return;
  const definition = definitionsOf(element.document).get(element.tag);
  if (definition) enqueueReaction(element, () => upgrade(element, definition));
}

/** As `createElement` and the parser make it: its constructor runs at once. */
function createCustom(document: DocumentNode, name: string): TreeNode | undefined {
  const definition = definitionsOf(document).get(name);
  if (!definition) return undefined;
  const element = construct(definition);
  const flaw = element?.attributes.length ? 'attributes' : element?.first ? 'children' : undefined;
  if (element && !flaw) return element;
  if (flaw) {
    const message = `Failed to execute 'createElement' on 'Document': The result must not have ${flaw}`;
    host.report(host.domException(message, 'NotSupportedError'));
  }
  return Object.assign(createElement(document, name), { definition: null });
}

watchers.mayUpgrade = mayUpgrade;
watchers.createCustom = createCustom;
