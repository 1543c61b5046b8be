// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraints
import { checkedInGroupOf, isButton, isCheckable, isDisabled, numberIn, stateOf, typeOf, valueOf } from './controls';
import { host } from './host';
import { attributeOf, hasAttribute, perNode, type TreeNode } from './tree';

const isMutable = (control: TreeNode) => !isDisabled(control) && !hasAttribute(control, 'readonly');

export const willValidate = (control: TreeNode): boolean =>
  !['fieldset', 'output', 'hidden', 'reset', 'button'].includes(typeOf(control)) && isMutable(control);

/** What a limit is held against. NaN passes every limit. */
function numberFor(control: TreeNode, limit: string): number {
  const type = typeOf(control);
  if (/date|time|month|week/.test(type) && hasAttribute(control, limit) && valueOf(control))
    host.refuse(`validating the ${limit} of a ${type} input`);
  return type === 'number' ? parseFloat(valueOf(control)) : NaN;
}

const email = /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i;

type Answered = (input: TreeNode) => unknown;

const flaws = {
  valueMissing(control: TreeNode, isAnswered: Answered = checkedInGroupOf) {
    if (!hasAttribute(control, 'required') || isButton(control)) return false;
    return isCheckable(control) ? !isAnswered(control) : isMutable(control) && !valueOf(control);
  },
  typeMismatch(control: TreeNode) {
    const [type, value] = [typeOf(control), valueOf(control)];
    if (type === 'url') return value !== '' && !host.resolveUrl(value, 'about:blank');
    const addresses = hasAttribute(control, 'multiple') ? value.split(',') : [value];
    return type === 'email' && value !== '' && !addresses.every((each) => email.test(each.trim()));
  },
  patternMismatch(control: TreeNode) {
    const [pattern, value] = [attributeOf(control, 'pattern'), valueOf(control)];
    if (pattern === null || !value || !/^(?:text|search|url|tel|email|password)$/.test(typeOf(control))) return false;
    try {
      return !new RegExp(`^(?:${pattern})$`, 'v').test(value);
    } catch {
      return false; // A pattern that is not valid is ignored.
    }
  },
  // These three are only for what a user has typed.
  tooLong: () => false,
  tooShort: () => false,
  badInput: () => false,
  rangeUnderflow: (control: TreeNode) => numberFor(control, 'min') < numberIn(control, 'min', NaN),
  rangeOverflow: (control: TreeNode) => numberFor(control, 'max') > numberIn(control, 'max', NaN),
  stepMismatch(control: TreeNode) {
    if (attributeOf(control, 'step') === 'any') return false;
    const base = numberIn(control, 'min', numberIn(control, 'value', 0));
    const steps = (numberFor(control, 'step') - base) / (Math.max(numberIn(control, 'step', 1), 0) || 1);
    return Math.abs(steps - Math.round(steps)) > 1e-7;
  },
  customError: (control: TreeNode) => Boolean(stateOf(control).customError),
};

export const isValid = (control: TreeNode, isAnswered?: Answered): boolean =>
  !Object.values(flaws).some((has) => has(control, isAnswered));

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
