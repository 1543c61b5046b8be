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
  inTreeOrder,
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
  /** An option's selectedness too. */
  checked?: boolean;
  indeterminate?: boolean;
  /** A select whose value was set to none of its options. */
  selectsNothing?: boolean;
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

const isRadio = (node: TreeNode) => typeOf(node) === 'radio';

/** Those of its group that pass, in no order. */
export function radioGroupOf(input: TreeNode, test: Test = Boolean): TreeNode[] {
  const name = attributeOf(input, 'name');
  if (!name || !isRadio(input) || !input.parent) return [input].filter(test);
  const form = formOf(input);
  return [...elementsNamed(rootOf(input), name, (peer) => test(peer) && isRadio(peer) && formOf(peer) === form)];
}

const claimsChecked = (input: TreeNode) => stateOf(input).checked ?? hasAttribute(input, 'checked');

export const checkedInGroupOf = (input: TreeNode) => inTreeOrder(radioGroupOf(input, claimsChecked)).at(-1);

export const isChecked = (input: TreeNode) => claimsChecked(input) && checkedInGroupOf(input) === input;

export function setChecked(input: TreeNode, checked: boolean): void {
  const mayBeChecked = (peer: TreeNode) => stateOf(peer).checked !== false;
  if (checked) for (const peer of radioGroupOf(input, mayBeChecked)) stateOf(peer).checked = false;
  stateOf(input).checked = checked;
}

export const optionsOf = remembered(
  () => changes.ofElements,
  (select) => allBelow(select, (node) => node.tag === 'option'),
);
export const optionTextOf = (option: TreeNode) => words(textOf(option)).join(' ');
const claimsSelected = (option: TreeNode) => stateOf(option).checked ?? hasAttribute(option, 'selected');

export function selectedIn(select: TreeNode): TreeNode[] {
  const options = optionsOf(select);
  const claimed = options.filter(claimsSelected);
  if (hasAttribute(select, 'multiple')) return claimed;
  if (claimed.length > 0 || stateOf(select).selectsNothing || Number(attributeOf(select, 'size')) > 1)
    return claimed.slice(-1);
  return options.filter((option) => !isDisabled(option)).slice(0, 1);
}

export function selectOnly(select: TreeNode, chosen: TreeNode | undefined): void {
  for (const option of optionsOf(select)) stateOf(option).checked = option === chosen;
  stateOf(select).selectsNothing = !chosen;
}

export function isCheckedOrSelected(element: TreeNode): boolean {
  if (element.tag !== 'option') return isCheckable(element) && isChecked(element);
  const select = closest(element, 'select');
  if (!select || hasAttribute(select, 'multiple')) return claimsSelected(element);
  const mayBe = claimsSelected(element) || optionsOf(select).find((option) => !isDisabled(option)) === element;
  return mayBe && selectedIn(select).includes(element);
}

function numberIn(input: TreeNode, name: string, fallback: number): number {
  const number = parseFloat(attributeOf(input, name) ?? '');
  return Number.isNaN(number) ? fallback : number;
}

/** https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm */
function sanitize(input: TreeNode, text: string): string {
  const type = typeOf(input);
  const isNumber = /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i.test(text);
  if (type === 'number') return isNumber ? text : '';
  if (type === 'color') return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : '#000000';
  if (type === 'range') {
    const [min, max, step] = [numberIn(input, 'min', 0), numberIn(input, 'max', 100), numberIn(input, 'step', 1)];
    const clamped = Math.max(min, Math.min(max, isNumber ? Number(text) : (min + max) / 2));
    const stepped = min + Math.round((clamped - min) / step) * step;
    return `${Number((stepped > max ? stepped - step : stepped).toPrecision(15))}`;
  }
  const line = text.replace(/[\r\n]/g, '');
  return type === 'email' || type === 'url' ? line.trim() : line;
}

const valueIsAttribute = (input: TreeNode) => isCheckable(input) || isButton(input) || typeOf(input) === 'hidden';

export function valueOf(control: TreeNode): string {
  const attribute = attributeOf(control, 'value');
  if (control.tag === 'option') return attribute ?? optionTextOf(control);
  if (control.tag === 'select') return selectedIn(control).map(valueOf)[0] ?? '';
  if (control.tag === 'textarea') return (stateOf(control).value ?? textOf(control)).replace(/\r\n?/g, '\n');
  if (valueIsAttribute(control)) return attribute ?? (isCheckable(control) ? 'on' : '');
  return sanitize(control, stateOf(control).value ?? attribute ?? '');
}

export function setValue(control: TreeNode, value: string): void {
  if (valueIsAttribute(control)) return setAttribute(control, 'value', value);
  const state = stateOf(control);
  if (value !== valueOf(control)) state.selection = [value.length, value.length];
  state.value = value;
}

export function resetControl(control: TreeNode): void {
  for (const node of [control, ...optionsOf(control)]) {
    const state = stateOf(node);
    state.value = state.checked = state.selectsNothing = state.selection = undefined;
  }
}
