import { checkedInsert } from '../checked_mutation';
import {
  isSelected,
  setSelected,
  optionsOf,
  optionTextOf,
  selectedIn,
  selectOnly,
  stateOf,
  valueOf,
} from '../controls';
import { failed } from '../idl';
import { detach, insert, setAttribute, setText } from '../mutation';
import { attributeOf, closest, createElement, findBelow, hasAttribute, perNode, type TreeNode } from '../tree';
import { nodeArgument, nodeIn, nodeKey, wrap, Wrapper } from '../wrappers';
import { isNamed, listOf, liveItems, makeIterable, staticList } from './collections';

const selectKey = Symbol('select');
const mostOptions = 100_000;

function choose(select: TreeNode, option: TreeNode | undefined): void {
  selectOnly(select, option);
  if (option) stateOf(option).isDirty = true;
}

function resize(select: TreeNode, count: number): void {
  const options = optionsOf(select);
  if (count > mostOptions) return;
  options.slice(count).forEach(detach);
  for (let at = options.length; at < count; at++) insert(createElement(select.document, 'option'), select);
}

/** `options[index] = given` */
export function putOption(select: TreeNode, index: number, given: unknown): void {
  const [old, next = null] = optionsOf(select).slice(index, index + 2);
  const option = nodeIn(given);
  if (old) detach(old);
  else if (option) resize(select, index);
  const opening = `Failed to set an indexed property [${index}] on 'HTMLOptionsCollection': `;
  if (option) checkedInsert(opening, option, select, next);
}

const optionListOf = perNode((select) => {
  const items = liveItems((after) => findBelow(select, (node) => node.tag === 'option', after), 'ofElements');
  const named = (name: string) => wrap(items.all().find((node) => isNamed(node, name)));
  const put = (index: number, given: unknown) => putOption(select, index, given);
  return listOf('HTMLOptionsCollection', { ...items, named, put }, { [selectKey]: wrap(select) });
});

export class OptionListMembers {
  declare [selectKey]: SelectMembers;

  get length() {
    return this[selectKey].length;
  }

  set length(count) {
    this[selectKey].length = count;
  }

  get selectedIndex() {
    return this[selectKey].selectedIndex;
  }

  set selectedIndex(index) {
    this[selectKey].selectedIndex = index;
  }

  add(option: unknown, before?: unknown) {
    this[selectKey].add(option, before);
  }

  remove(index: number) {
    this[selectKey].remove(index | 0);
  }
}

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

  set length(count) {
    resize(this[nodeKey], count >>> 0);
  }

  get selectedOptions() {
    return staticList(selectedIn(this[nodeKey]), 'HTMLCollection');
  }

  get selectedIndex() {
    return optionsOf(this[nodeKey]).indexOf(selectedIn(this[nodeKey])[0]);
  }

  set selectedIndex(index) {
    choose(this[nodeKey], optionsOf(this[nodeKey])[index | 0]);
  }

  get value() {
    return valueOf(this[nodeKey]);
  }

  set value(value) {
    choose(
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
    const parent = (typeof before === 'number' && next?.parent) || this[nodeKey];
    checkedInsert(opening, nodeArgument(opening, option), parent, next ?? null);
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
    return isSelected(this[nodeKey]);
  }

  set selected(value) {
    const option = this[nodeKey];
    const was = isSelected(option);
    setSelected(option, Boolean(value));
    if (isSelected(option) !== was || !closest(option, 'select')) stateOf(option).isDirty = true;
  }
}

makeIterable(SelectMembers);
