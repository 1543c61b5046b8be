import { checkedInsert } from '../checked_mutation';
import { isCheckedOrSelected, optionsOf, optionTextOf, selectedIn, selectOnly, stateOf, valueOf } from '../controls';
import { failed } from '../idl';
import { detach, setAttribute, setText } from '../mutation';
import { attributeOf, closest, hasAttribute, type TreeNode } from '../tree';
import { nodeArgument, nodeIn, nodeKey, wrap, Wrapper } from '../wrappers';
import { elementsBelow, makeIterable, staticList } from './collections';

const optionListOf = (select: TreeNode) =>
  elementsBelow(select, 'options', (node) => node.tag === 'option', 'ofElements', 'HTMLOptionsCollection');

export class SelectMembers extends Wrapper {
  get type() {
    return hasAttribute(this[nodeKey], 'multiple') ? 'select-multiple' : 'select-one';
  }

  get options() {
    return optionListOf(this[nodeKey]);
  }

  get length() {
    return optionsOf(this[nodeKey]).length;
  }

  get selectedOptions() {
    return staticList(selectedIn(this[nodeKey]), 'HTMLCollection');
  }

  get selectedIndex() {
    return optionsOf(this[nodeKey]).indexOf(selectedIn(this[nodeKey])[0]);
  }

  set selectedIndex(index) {
    selectOnly(this[nodeKey], optionsOf(this[nodeKey])[index | 0]);
  }

  get value() {
    return valueOf(this[nodeKey]);
  }

  set value(value) {
    selectOnly(
      this[nodeKey],
      optionsOf(this[nodeKey]).find((option) => valueOf(option) === `${value}`),
    );
  }

  item(index: number) {
    return wrap(optionsOf(this[nodeKey])[index >>> 0]);
  }

  add(option: unknown, before?: unknown) {
    const opening = failed('add', 'HTMLSelectElement');
    const next = typeof before === 'number' ? optionsOf(this[nodeKey])[before] : nodeIn(before);
    checkedInsert(opening, nodeArgument(opening, option), next?.parent ?? this[nodeKey], next ?? null);
  }

  remove(index?: number) {
    const node = index === undefined ? this[nodeKey] : optionsOf(this[nodeKey])[index | 0];
    if (node) detach(node);
  }
}

export class OptionMembers extends Wrapper {
  get value() {
    return valueOf(this[nodeKey]);
  }

  set value(value) {
    setAttribute(this[nodeKey], 'value', `${value}`);
  }

  get text() {
    return optionTextOf(this[nodeKey]);
  }

  set text(value) {
    setText(this[nodeKey], `${value}`);
  }

  get label() {
    return attributeOf(this[nodeKey], 'label') ?? this.text;
  }

  set label(value) {
    setAttribute(this[nodeKey], 'label', `${value}`);
  }

  get index() {
    const select = closest(this[nodeKey], 'select');
    return select ? optionsOf(select).indexOf(this[nodeKey]) : 0;
  }

  get selected() {
    return isCheckedOrSelected(this[nodeKey]);
  }

  set selected(value) {
    const select = closest(this[nodeKey], 'select');
    if (value && select && !hasAttribute(select, 'multiple')) selectOnly(select, this[nodeKey]);
    else stateOf(this[nodeKey]).checked = Boolean(value);
  }
}

makeIterable(SelectMembers);
