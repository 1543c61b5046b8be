import { fail } from '../checked_mutation';
import {
  belongsTo,
  controlsOf,
  formOf,
  isChecked,
  isSubmitter,
  labelledBy,
  optionsOf,
  scopeOf,
  setChecked,
  typeOf,
  valueOf,
} from '../controls';
import { failed } from '../idl';
import { findBelow, perNode, type TreeNode } from '../tree';
import { nodeArgument, nodeIn, nodeKey, wrap, Wrapper } from '../wrappers';
import { isNamed, type Items, listOf, liveItems, makeIterable, staticList, withItems } from './collections';

const forms = () => require<typeof import('../forms')>('../forms');

const itemsOf = perNode((form): Items => {
  const isListed = (node: TreeNode) => belongsTo(form, node) && typeOf(node) !== 'image';
  const items = liveItems((node) => findBelow(scopeOf(form), isListed, node), 'ofAnything');
  const named = (name: string) => {
    const found = items.all().filter((node) => isNamed(node, name));
    return found.length > 1 ? staticList(found, 'RadioNodeList') : wrap(found[0]);
  };
  return { ...items, named };
});

const elementsOf = perNode((form) => listOf('HTMLFormControlsCollection', itemsOf(form)));

/** A form's controls and a select's options are properties of it. */
export function withNamedControls(wrapper: Wrapper): object {
  const node = wrapper[nodeKey];
  if (node.tag === 'form') return withItems(wrapper, itemsOf(node));
  return withItems(wrapper, {
    count: () => optionsOf(node).length,
    at: (index) => wrap(optionsOf(node)[index]),
    put: (index, option) => require<typeof import('./select')>('./select').putOption(node, index, option),
  });
}

export class FormMembers extends Wrapper {
  get elements() {
    return elementsOf(this[nodeKey]);
  }

  get length() {
    return itemsOf(this[nodeKey]).count();
  }

  checkValidity() {
    return forms().validate(controlsOf(this[nodeKey]), false);
  }

  reportValidity() {
    return forms().validate(controlsOf(this[nodeKey]), true);
  }

  reset() {
    forms().reset(this[nodeKey]);
  }

  requestSubmit(given: unknown = null) {
    const opening = failed('requestSubmit', 'HTMLFormElement');
    const button = given === null ? null : nodeArgument(opening, given, 1, 'HTMLElement');
    if (button && !isSubmitter(button)) throw new TypeError(`${opening}The specified element is not a submit button.`);
    if (button && formOf(button) !== this[nodeKey])
      fail(opening, 'NotFound', 'The specified element is not owned by this form element.');
    forms().submit(this[nodeKey], button);
  }
}

export class LabelMembers extends Wrapper {
  get control() {
    return wrap(labelledBy(this[nodeKey]));
  }

  get form() {
    const control = labelledBy(this[nodeKey]);
    return control && wrap(formOf(control));
  }
}

const radiosIn = (list: object) =>
  Array.from(list as unknown[], (each) => nodeIn(each) as TreeNode).filter((node) => typeOf(node) === 'radio');

export class RadioListMembers {
  get value() {
    return radiosIn(this).filter(isChecked).map(valueOf)[0] ?? '';
  }

  set value(value) {
    const radio = radiosIn(this).find((node) => valueOf(node) === `${value}`);
    if (radio) setChecked(radio, true);
  }
}

makeIterable(FormMembers);
