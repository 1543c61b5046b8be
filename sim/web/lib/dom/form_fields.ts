// https://html.spec.whatwg.org/#constructing-the-form-data-set
import { controlsOf, isButton, isCheckable, isChecked, isDisabled, selectedIn, typeOf, valueOf } from './controls';
import { host } from './host';
import { attributeOf } from './tree';
import { isHeard, nodeIn } from './wrappers';

export function fieldsOf(given: unknown, submitter: unknown): [string, string][] {
  const form = nodeIn(given);
  if (form?.tag !== 'form') {
    throw new TypeError("Failed to construct 'FormData': parameter 1 is not of type 'HTMLFormElement'.");
  }
  if (isHeard(form, 'formdata')) host.refuse('the formdata event');
  return controlsOf(form).flatMap((control): [string, string][] => {
    const name = attributeOf(control, 'name');
    if (!name || isDisabled(control) || ['fieldset', 'output'].includes(control.tag)) return [];
    if (isButton(control) ? control !== nodeIn(submitter) : isCheckable(control) && !isChecked(control)) return [];
    if (typeOf(control) === 'file') host.refuse('a FormData with a file input');
    const chosen = control.tag === 'select' ? selectedIn(control).filter((option) => !isDisabled(option)) : [control];
    return chosen.map((each) => [name, valueOf(each)]);
  });
}
