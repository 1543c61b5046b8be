// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api
import { fail } from '../checked_mutation';
import { definitionOfType, definitionsOf, mayUpgrade } from '../custom_elements';
import { host } from '../host';
import { failed } from '../idl';
import { instanceOf, type Interface } from '../interfaces';
import { runReactions } from '../reactions';
import { type DocumentNode, perNode, walk } from '../tree';
import { nodeArgument } from '../wrappers';

const documentKey = Symbol('document');
const lifecycle = ['connectedCallback', 'disconnectedCallback', 'adoptedCallback', 'attributeChangedCallback'];
const awaitedIn = perNode(() => new Map<string, { promise: Promise<Interface>; resolve?(type: Interface): void }>());

function checkName(opening: string, name: string): void {
  if (!/^[a-z][^A-Z\s/>]*$/.test(name) || !name.includes('-'))
    fail(opening, 'Syntax', `"${name}" is not a valid custom element name`);
}

export const registryOf = perNode((document) => instanceOf('CustomElementRegistry', { [documentKey]: document }));

export class RegistryMembers {
  declare [documentKey]: DocumentNode;

  define(name: string, type: Interface & { observedAttributes?: string[] }, options?: { extends?: string }) {
    const document = this[documentKey];
    const opening = failed('define', 'CustomElementRegistry');
    if (typeof type !== 'function') throw new TypeError(`${opening}parameter 2 is not of type 'Function'.`);
    checkName(opening, name);
    const taken = definitionsOf(document).has(name)
      ? `the name "${name}"`
      : definitionOfType.has(type) && 'this constructor';
    if (taken) fail(opening, 'NotSupported', `${taken} has already been used with this registry`);
    if (options?.extends) host.refuse('a custom element that extends a built-in one');
    const callbacks = Object.fromEntries(lifecycle.map((key) => [key, Reflect.get(type.prototype, key)]));
    const observedAttributes = Array.from(
      (callbacks.attributeChangedCallback && type.observedAttributes) ?? [],
      String,
    );
    const definition = { name, document, type, callbacks, observedAttributes, upgrading: [] };
    definitionsOf(document).set(name, definition);
    definitionOfType.set(type, definition);
    walk(document, (node) => node.tag === name && mayUpgrade(node));
    awaitedIn(document).get(name)?.resolve?.(type);
    runReactions();
  }

  get(name: string) {
    return definitionsOf(this[documentKey]).get(name)?.type;
  }

  getName(type: Interface) {
    return definitionOfType.get(type)?.name ?? null;
  }

  whenDefined(name: string) {
    try {
      checkName(failed('whenDefined', 'CustomElementRegistry'), name);
    } catch (error) {
      return Promise.reject(error);
    }
    const known = definitionsOf(this[documentKey]).get(name);
    if (known) return Promise.resolve(known.type);
    const awaited = awaitedIn(this[documentKey]);
    if (!awaited.has(name)) {
      let resolve;
      const promise = new Promise<Interface>((settle) => (resolve = settle));
      awaited.set(name, { promise, resolve });
    }
    return awaited.get(name)?.promise;
  }

  upgrade(root: unknown) {
    walk(nodeArgument(failed('upgrade', 'CustomElementRegistry'), root), mayUpgrade);
    runReactions();
  }
}
