import {
  formOf,
  isChecked,
  isTextField,
  labelledBy,
  setChecked,
  setValue,
  stateOf,
  typeOf,
  valueOf,
} from '../controls';
import { host } from '../host';
import { setAttribute, setText } from '../mutation';
import { selectionChanged, setSelection } from '../selection';
import { allBelow, attributeOf, rootOf, textOf, type TreeNode } from '../tree';
import { nodeKey, wrap, Wrapper } from '../wrappers';
import { staticList } from './collections';

const forms = () => require<typeof import('../forms')>('../forms');
const validity = () => require<typeof import('../validity')>('../validity');

export class Control extends Wrapper {
  get form() {
    return wrap(formOf(this[nodeKey]));
  }

  get labels() {
    const control = this[nodeKey];
    return staticList(allBelow(rootOf(control), (node) => node.tag === 'label' && labelledBy(node) === control));
  }

  get willValidate() {
    return validity().willValidate(this[nodeKey]);
  }

  get validity() {
    return validity().validityOf(this[nodeKey]);
  }

  get validationMessage() {
    return validity().validationMessageOf(this[nodeKey]);
  }

  checkValidity() {
    return forms().validate([this[nodeKey]], false);
  }

  reportValidity() {
    return forms().validate([this[nodeKey]], true);
  }

  setCustomValidity(message: unknown) {
    stateOf(this[nodeKey]).customError = `${message}`;
  }
}

function selectionOf(control: TreeNode): number[] | null[] {
  if (!isTextField(control) || ['email', 'number'].includes(typeOf(control))) return [null, null];
  return (stateOf(control).selection ?? [0, 0]).map((offset) => Math.min(offset, valueOf(control).length));
}

export class TextControl extends Wrapper {
  get value() {
    return valueOf(this[nodeKey]);
  }

  set value(value) {
    const field = this[nodeKey];
    const before = `${selectionOf(field)}`;
    setValue(field, value === null ? '' : `${value}`);
    if (`${selectionOf(field)}` !== before) selectionChanged(field);
  }

  get autocomplete() {
    return attributeOf(this[nodeKey], 'autocomplete') ?? '';
  }

  set autocomplete(value) {
    setAttribute(this[nodeKey], 'autocomplete', `${value}`);
  }

  get selectionStart() {
    return selectionOf(this[nodeKey])[0];
  }

  set selectionStart(start) {
    setSelection(this[nodeKey], Number(start), Math.max(Number(start), Number(this.selectionEnd)));
  }

  get selectionEnd() {
    return selectionOf(this[nodeKey])[1];
  }

  set selectionEnd(end) {
    setSelection(this[nodeKey], Number(this.selectionStart), Number(end));
  }

  select() {
    const field = this[nodeKey];
    setSelection(field, 0, valueOf(field).length);
    const focus = require<typeof import('../focus')>('../focus');
    if (focus.isFocusable(field)) focus.moveFocus(field.document, field);
  }

  setSelectionRange(start: number, end: number) {
    setSelection(this[nodeKey], start, end);
  }
}

export class InputMembers extends Wrapper {
  get checked() {
    return isChecked(this[nodeKey]);
  }

  set checked(value) {
    setChecked(this[nodeKey], Boolean(value));
  }

  get valueAsNumber() {
    const type = typeOf(this[nodeKey]);
    if (/date|time|month|week/.test(type)) host.refuse(`the valueAsNumber of a ${type} input`);
    return type === 'number' || type === 'range' ? parseFloat(valueOf(this[nodeKey])) : NaN;
  }

  set valueAsNumber(_) {
    host.refuse('setting HTMLInputElement.valueAsNumber');
  }

  get indeterminate() {
    return stateOf(this[nodeKey]).indeterminate ?? false;
  }

  set indeterminate(value) {
    stateOf(this[nodeKey]).indeterminate = Boolean(value);
  }
}

export class TextAreaMembers extends Wrapper {
  get type() {
    return 'textarea';
  }

  get textLength() {
    return valueOf(this[nodeKey]).length;
  }

  get defaultValue() {
    return textOf(this[nodeKey]);
  }

  set defaultValue(value) {
    setText(this[nodeKey], `${value}`);
  }
}

export class OutputMembers extends Wrapper {
  get value() {
    return textOf(this[nodeKey]);
  }

  set value(value) {
    setText(this[nodeKey], `${value}`);
  }
}
