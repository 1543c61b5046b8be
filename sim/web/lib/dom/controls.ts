// The state of form controls.
import { setAttribute } from './mutation';
import { watchers } from './reactions';
import {
  allBelow,
  attributeOf,
  changes,
  closest,
  contains,
  elementById,
  elementsNamed,
  findBelow,
  hasAttribute,
  perNode,
  remembered,
  rootOf,
  seek,
  type Test,
  textOf,
  type TreeNode,
  words,
} from './tree';

/** What the program or the user has set. What is undefined still follows the attributes. */
interface State {
  value?: string;
  checked?: boolean;
  /** An option's. It always holds, but follows changes of the attribute until `isDirty`. */
  isSelected?: boolean;
  isDirty?: boolean;
  /** What a select without `multiple` has selected. */
  chosen?: TreeNode;
  indeterminate?: boolean;
  selection?: [start: number, end: number];
  customError?: string;
  /** The value before the user's first edit since the last `change`. */
  valueBeforeEdit?: string;
}

export const stateOf = perNode((): State => ({}));

watchers.cloned = (source, copy) => {
  if (source.tag !== 'input' && source.tag !== 'textarea') return;
  const { value, checked } = stateOf(source);
  Object.assign(stateOf(copy), { value, checked });
};

const listed = ['button', 'fieldset', 'input', 'output', 'select', 'textarea'];
const buttonTypes = ['submit', 'reset', 'button', 'image'];

export function typeOf(control: TreeNode): string {
  const type = attributeOf(control, 'type')?.toLowerCase();
  if (control.tag === 'button') return type === 'button' || type === 'reset' ? type : 'submit';
  return control.tag === 'input' ? type || 'text' : control.tag;
}

export const isCheckable = (node: TreeNode) => node.tag === 'input' && ['checkbox', 'radio'].includes(typeOf(node));
export const isButton = (node: TreeNode) => buttonTypes.includes(typeOf(node));
export const isSubmitter = (node: TreeNode) => ['submit', 'image'].includes(typeOf(node));
export const isTextField = (node: TreeNode) =>
  ['textarea', 'text', 'search', 'url', 'tel', 'password', 'email', 'number'].includes(typeOf(node)) && node.tag !== '';

export function isDisabled(element: TreeNode): boolean {
  if (element.tag === 'option' && element.parent?.tag === 'optgroup' && isDisabled(element.parent)) return true;
  if (element.tag.startsWith('opt')) return hasAttribute(element, 'disabled');
  if (!listed.includes(element.tag) || element.tag === 'output') return false;
  const disables = (outer: TreeNode) => {
    if (outer.tag !== 'fieldset' || !hasAttribute(outer, 'disabled')) return false;
    const legend = seek(outer.first, 'next', (child) => child.tag === 'legend');
    return !legend || !contains(legend, element);
  };
  return hasAttribute(element, 'disabled') || seek(element.parent, 'parent', disables) !== null;
}

export function formOf(control: TreeNode): TreeNode | null {
  const id = attributeOf(control, 'form');
  if (id === null || !control.isConnected) return closest(control, 'form');
  const named = elementById(rootOf(control), id);
  return named?.tag === 'form' ? named : null;
}

export const belongsTo = (form: TreeNode, node: TreeNode) => listed.includes(node.tag) && formOf(node) === form;
/** What holds all its controls. */
export const scopeOf = (form: TreeNode) => (form.document.hasFormAttributes ? rootOf(form) : form);
export const controlsOf = (form: TreeNode) => allBelow(scopeOf(form), (node) => belongsTo(form, node));

const isLabelable = (node: TreeNode) =>
  ['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea'].includes(node.tag) &&
  typeOf(node) !== 'hidden';

export function labelledBy(label: TreeNode): TreeNode | null {
  const id = attributeOf(label, 'for');
  const control = id === null ? findBelow(label, isLabelable) : elementById(rootOf(label), id);
  return control && isLabelable(control) ? control : null;
}

export const isRadio = (node: TreeNode) => typeOf(node) === 'radio';

/** Those of its group that pass, in no order. */
export function radioGroupOf(input: TreeNode, test: Test = Boolean): TreeNode[] {
  const name = attributeOf(input, 'name');
  if (!name || !isRadio(input) || !input.parent) return [input].filter(test);
  const form = formOf(input);
  return [...elementsNamed(rootOf(input), name, (peer) => test(peer) && isRadio(peer) && formOf(peer) === form)];
}

export const isChecked = (input: TreeNode) => stateOf(input).checked ?? hasAttribute(input, 'checked');

export const checkedInGroupOf = (input: TreeNode) => radioGroupOf(input, isChecked).at(0);

export function uncheckPeersOf(input: TreeNode): void {
  for (const peer of radioGroupOf(input, isChecked)) if (peer !== input) stateOf(peer).checked = false;
}

export function setChecked(input: TreeNode, checked: boolean): void {
  if (checked) uncheckPeersOf(input);
  stateOf(input).checked = checked;
}

export const optionsOf = remembered(
  () => changes.ofElements,
  (select) => allBelow(select, (node) => node.tag === 'option'),
);
export const optionTextOf = (option: TreeNode) => words(textOf(option)).join(' ');
export const isSelected = (option: TreeNode) => stateOf(option).isSelected ?? false;
export const selectedIn = (select: TreeNode) => optionsOf(select).filter(isSelected);

export function selectOnly(select: TreeNode, chosen: TreeNode | undefined): void {
  const state = stateOf(select);
  for (const option of hasAttribute(select, 'multiple') ? optionsOf(select) : [state.chosen]) {
    if (option) stateOf(option).isSelected = false;
  }
  if (chosen) stateOf(chosen).isSelected = true;
  state.chosen = chosen;
}

export const isDropDown = (select: TreeNode) =>
  !hasAttribute(select, 'multiple') && !(parseInt(attributeOf(select, 'size') ?? '') > 1);

/** A drop-down shows its first option if no other is selected. */
export function selectByDefault(select: TreeNode): void {
  if (stateOf(select).chosen || !isDropDown(select)) return;
  selectOnly(select, findBelow(select, (node) => node.tag === 'option' && !isDisabled(node)) ?? undefined);
}

export function setSelected(option: TreeNode, selected: boolean): void {
  const select = closest(option, 'select');
  if (!select || hasAttribute(select, 'multiple')) stateOf(option).isSelected = selected;
  else if (selected) selectOnly(select, option);
  else if (isSelected(option)) {
    selectOnly(select, undefined);
    selectByDefault(select);
  }
}

export const isCheckedOrSelected = (element: TreeNode): boolean =>
  element.tag === 'option' ? isSelected(element) : isCheckable(element) && isChecked(element);

const isNumeral = (text: string) => /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i.test(text) && Number.isFinite(Number(text));

export function numberIn(input: TreeNode, name: string, fallback: number): number {
  const text = attributeOf(input, name) ?? '';
  return isNumeral(text) ? Number(text) : fallback;
}

const year = /(?!0+-)(\d{4,6})/.source;
const day = String.raw`${year}-(\d\d)-(\d\d)`;
const time = /(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,3})?)?/.source;
const timeFormats: Record<string, string> = Object.assign(Object.create(null), {
  date: day,
  time,
  'datetime-local': `${day}[T ]${time}`,
  month: `${year}-(0[1-9]|1[0-2])`,
  week: String.raw`${year}-W(?:0[1-9]|[1-4]\d|5[0-3])`,
});

function isTime(type: string, text: string): boolean {
  const [whole, year, month = '1', date = '1'] = new RegExp(`^${timeFormats[type]}$`).exec(text) ?? [];
  if (!year) return Boolean(whole);
  // The calendar repeats every 400 years.
  const dateOf = (month: number, date: number) => new Date(Date.UTC(2000 + (+year % 400), month - 1, date));
  if (text.endsWith('W53')) return dateOf(1, 1).getUTCDay() === 4 || dateOf(12, 31).getUTCDay() === 4;
  return dateOf(+month, +date).getUTCMonth() === +month - 1;
}

const shortest = (moment: string) =>
  moment
    .replace(' ', 'T')
    .replace(/\.0+$|(?<=\.\d+?)0+$/, '')
    .replace(/(?<=:\d\d):00$/, '');

/** https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm */
export function sanitize(input: TreeNode, text: string, type = typeOf(input)): string {
  const isNumber = isNumeral(text);
  if (type === 'number') return isNumber ? text : '';
  if (type in timeFormats) return !isTime(type, text) ? '' : type === 'datetime-local' ? shortest(text) : text;
  if (type === 'color') return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : '#000000';
  if (type === 'range') {
    const [min, max, step] = [numberIn(input, 'min', 0), numberIn(input, 'max', 100), numberIn(input, 'step', 1)];
    const clamped = Math.max(min, Math.min(max, isNumber ? Number(text) : (min + max) / 2));
    const stepped = min + Math.round((clamped - min) / step) * step;
    return `${Number((stepped > Math.max(min, max) ? stepped - step : stepped).toPrecision(15))}`;
  }
  const line = text.replace(/[\r\n]/g, '');
  if (type === 'email' && hasAttribute(input, 'multiple')) return line.trim().replace(/\s*,\s*/g, ',');
  return type === 'email' || type === 'url' ? line.trim() : line;
}

export const keepsValueInAttribute = (type: string) => ['checkbox', 'radio', 'hidden', ...buttonTypes].includes(type);

export function valueOf(control: TreeNode): string {
  const attribute = attributeOf(control, 'value');
  if (control.tag === 'option') return attribute ?? optionTextOf(control);
  if (control.tag === 'select') return selectedIn(control).map(valueOf)[0] ?? '';
  if (control.tag === 'textarea') return (stateOf(control).value ?? textOf(control)).replace(/\r\n?/g, '\n');
  if (keepsValueInAttribute(typeOf(control))) return attribute ?? (isCheckable(control) ? 'on' : '');
  return sanitize(control, stateOf(control).value ?? attribute ?? '');
}

export function setValue(control: TreeNode, value: string): void {
  if (keepsValueInAttribute(typeOf(control))) return setAttribute(control, 'value', value);
  const state = stateOf(control);
  if (value !== valueOf(control)) state.selection = [value.length, value.length];
  state.value = value;
}

export function resetControl(control: TreeNode): void {
  const state = stateOf(control);
  state.value = state.checked = state.selection = undefined;
  if (isChecked(control)) uncheckPeersOf(control);
  if (control.tag !== 'select') return;
  selectOnly(control, undefined);
  for (const option of optionsOf(control)) {
    stateOf(option).isDirty = false;
    if (hasAttribute(option, 'selected')) setSelected(option, true);
  }
  selectByDefault(control);
}
