// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraints
import {
  checkedInGroupOf,
  isCheckable,
  isDisabled,
  isDropDown,
  isRadio,
  numberIn,
  optionsOf,
  radioGroupOf,
  selectedIn,
  stateOf,
  typeOf,
  valueOf,
} from './controls';
import { host } from './host';
import { attributeOf, closest, hasAttribute, perNode, type TreeNode } from './tree';

const isMutable = (control: TreeNode) =>
  !isDisabled(control) && !(/^(?:input|textarea)$/.test(control.tag) && hasAttribute(control, 'readonly'));

export const willValidate = (control: TreeNode): boolean =>
  !/^(?:fieldset|output|hidden|reset|button|image)$/.test(typeOf(control)) &&
  isMutable(control) &&
  !closest(control, 'datalist');

const isRequired = (control: TreeNode) => hasAttribute(control, 'required');

/** The same for each radio of a group. */
export const isUnanswered = (input: TreeNode): boolean =>
  (!isRadio(input) || Boolean(attributeOf(input, 'name'))) &&
  radioGroupOf(input, isRequired).length > 0 &&
  !checkedInGroupOf(input);

function lacksChoice(select: TreeNode): boolean {
  const [chosen] = selectedIn(select);
  if (!chosen) return true;
  return isDropDown(select) && chosen === optionsOf(select)[0] && chosen.parent === select && !valueOf(chosen);
}

const isTime = (control: TreeNode) => /^(?:date|datetime-local|time|month|week)$/.test(typeOf(control));

/** What a limit is held against. NaN passes every limit. */
function numberFor(control: TreeNode, limit: string): number {
  const type = typeOf(control);
  // Without a `step`, times go by whole minutes.
  const hasSeconds = limit === 'step' && /:\d\d:/.test(`${valueOf(control)} ${attributeOf(control, 'value')}`);
  if (isTime(control) && (hasAttribute(control, limit) || hasSeconds) && valueOf(control))
    host.refuse(`validating the ${limit} of a ${type} input`);
  return type === 'number' ? parseFloat(valueOf(control)) : NaN;
}

const label = String.raw`[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?`;
const email = new RegExp(String.raw`^[\w.!#$%&'*+/=?^${'`'}{|}~-]+@${label}(?:\.${label})*$`, 'i');

function valuesOf(control: TreeNode): string[] {
  const value = valueOf(control);
  if (typeOf(control) !== 'email') return value ? [value] : [];
  if (/@[^,]*[^\0-~]/.test(value)) host.refuse('validating an email address whose domain is not ASCII');
  return !value ? [] : hasAttribute(control, 'multiple') ? value.split(',') : [value];
}

function isUrl(text: string): boolean {
  if (host.resolveUrl(text, 'about:blank') && text[0] !== '#') return true;
  // Chrome allows more in a host than the standard does.
  return /^\w+:\/\/[^/?#]*(?: |xn--)/i.test(text) && host.refuse(`validating the URL ${text}`);
}

function compiled(pattern: string): RegExp | undefined {
  try {
    return new RegExp(`^(?:${new RegExp(pattern, 'v').source})$`, 'v');
  } catch {
    return undefined; // A pattern that is not valid is ignored.
  }
}

const hasNoText = /^(?:fieldset|output|hidden|reset|button|image|submit|range|color)$/;

const flaws = {
  valueMissing(control: TreeNode, isGroupUnanswered = isUnanswered) {
    if (isCheckable(control)) return isGroupUnanswered(control);
    if (!isRequired(control) || hasNoText.test(typeOf(control))) return false;
    if (control.tag === 'select') return lacksChoice(control);
    return (isMutable(control) || typeOf(control) === 'file') && !valueOf(control);
  },
  typeMismatch(control: TreeNode) {
    if (typeOf(control) === 'url') return !valuesOf(control).every(isUrl);
    return typeOf(control) === 'email' && !valuesOf(control).every((each) => email.test(each));
  },
  patternMismatch(control: TreeNode) {
    const [source, type] = [attributeOf(control, 'pattern'), typeOf(control)];
    if (source === null || control.tag !== 'input' || hasNoText.test(type)) return false;
    const pattern = !isTime(control) && !/^(?:number|checkbox|radio|file)$/.test(type) && compiled(source);
    return pattern ? !valuesOf(control).every((each) => pattern.test(each)) : false;
  },
  // These three are only for what a user has typed.
  tooLong: () => false,
  tooShort: () => false,
  badInput: () => false,
  rangeUnderflow: (control: TreeNode) => numberFor(control, 'min') < numberIn(control, 'min', NaN),
  rangeOverflow: (control: TreeNode) => numberFor(control, 'max') > numberIn(control, 'max', NaN),
  stepMismatch(control: TreeNode) {
    if (attributeOf(control, 'step')?.toLowerCase() === 'any') return false;
    const base = numberIn(control, 'min', numberIn(control, 'value', 0));
    const steps = (numberFor(control, 'step') - base) / (Math.max(numberIn(control, 'step', 1), 0) || 1);
    // Chrome computes in decimal, so allow for what binary loses.
    return Math.abs(steps - Math.round(steps)) > Math.max(2 ** -24, Math.abs(steps) * 2 ** -51);
  },
  customError: (control: TreeNode) => Boolean(stateOf(control).customError),
};

export const isValid = (control: TreeNode, isGroupUnanswered = isUnanswered): boolean =>
  !Object.values(flaws).some((has) => has(control, isGroupUnanswered));

export const validityOf = perNode((control) => {
  const members = { [Symbol.toStringTag]: 'ValidityState' };
  for (const [name, test] of Object.entries({ ...flaws, valid: isValid }))
    Object.defineProperty(members, name, { get: () => test(control), enumerable: true });
  return Object.create(members);
});

export function validationMessageOf(control: TreeNode): string {
  if (!willValidate(control) || isValid(control)) return '';
  return stateOf(control).customError || host.refuse("Chrome's own validationMessage");
}
