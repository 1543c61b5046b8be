// https://dom.spec.whatwg.org/#interface-mutationobserver
import { host } from '../host';
import { failed } from '../idl';
import { instanceOf, type Interface } from '../interfaces';
import { type Change, Observer, type ObserverOptions } from '../observers';
import { nodeArgument, wrap } from '../wrappers';
import { staticList } from './collections';

const observerKey = Symbol('observer');
const changeKey = Symbol('change');

const recordsOf = (changes: Change[]) => changes.map((change) => instanceOf('MutationRecord', { [changeKey]: change }));

function optionsFrom(opening: string, given: Partial<ObserverOptions>): ObserverOptions {
  const { attributeFilter, attributeOldValue, characterDataOldValue } = given;
  const options = {
    childList: Boolean(given.childList),
    subtree: Boolean(given.subtree),
    attributes: Boolean(given.attributes ?? (attributeOldValue ?? attributeFilter) !== undefined),
    characterData: Boolean(given.characterData ?? characterDataOldValue !== undefined),
    attributeOldValue: Boolean(attributeOldValue),
    characterDataOldValue: Boolean(characterDataOldValue),
    attributeFilter: attributeFilter && Array.from(attributeFilter, String),
  };
  const reject = (rule: string) => {
    throw new TypeError(`${opening}The options object ${rule}`);
  };
  const needs = (what: string, kind: string) => reject(`may only set ${what} when '${kind}' is true or not present.`);
  if (!options.attributes && attributeOldValue) needs(`'attributeOldValue' to true`, 'attributes');
  if (!options.attributes && attributeFilter) needs(`'attributeFilter'`, 'attributes');
  if (!options.characterData && characterDataOldValue) needs(`'characterDataOldValue' to true`, 'characterData');
  if (!options.attributes && !options.characterData && !options.childList) {
    reject(`must set at least one of 'attributes', 'characterData', or 'childList' to true.`);
  }
  return options;
}

export class ObserverMembers {
  declare [observerKey]: Observer;

  static construct(target: Interface, [callback]: Callback[]) {
    if (typeof callback !== 'function') {
      throw new TypeError(`Failed to construct 'MutationObserver': parameter 1 is not of type 'Function'.`);
    }
    const deliver = (changes: Change[]) => void host.call(callback, self, [recordsOf(changes), self]);
    const self: object = instanceOf(target, { [observerKey]: new Observer(deliver) });
    return self;
  }

  observe(target: unknown, options: Partial<ObserverOptions> | null = null) {
    const opening = failed('observe', 'MutationObserver');
    this[observerKey].observe(nodeArgument(opening, target), optionsFrom(opening, options ?? {}));
  }

  disconnect() {
    this[observerKey].disconnect();
  }

  takeRecords() {
    return recordsOf(this[observerKey].take());
  }
}

export class RecordMembers {
  declare [changeKey]: Change;

  get type() {
    return this[changeKey].type;
  }

  get target() {
    return wrap(this[changeKey].target);
  }

  get addedNodes() {
    return staticList(this[changeKey].added ?? []);
  }

  get removedNodes() {
    return staticList(this[changeKey].removed ?? []);
  }

  get previousSibling() {
    return wrap(this[changeKey].previous);
  }

  get nextSibling() {
    return wrap(this[changeKey].next);
  }

  get attributeName() {
    return this[changeKey].name ?? null;
  }

  get attributeNamespace() {
    return this[changeKey].namespace ?? null;
  }

  get oldValue() {
    return this[changeKey].oldValue ?? null;
  }
}
