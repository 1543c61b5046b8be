// `RegExp.$1` and its kin. V8's would show the library's matches too, so these follow the program's alone.
// Every search goes through a replaced `exec`, but slowly, so only a program that names them loads this file.
import { replace } from './language';

const realm = binding('realm');
const { apply, defineProperty } = Reflect;
const { exec } = RegExp.prototype;
const { slice, startsWith } = String.prototype;

let groups: (string | undefined)[] = [];
let index = 0;
let subject = '';
let input = '';

function isCalledByProgram(): boolean {
  // After this file's two frames, a charged built-in may stand between the caller and `exec`.
  const scripts = realm.callingScripts(4);
  const caller = scripts[scripts[2] === 'node:internal/builtin_work' ? 3 : 2];
  return !apply(startsWith, caller ?? '', ['node:']);
}

replace(RegExp.prototype, {
  exec(this: RegExp, text: unknown) {
    const match: RegExpExecArray | null = apply(exec, this, [text]);
    if (!match || !isCalledByProgram()) return match;
    groups = [];
    for (let at = 0; at < match.length; at++) groups[at] = match[at];
    index = match.index;
    subject = input = match.input;
    return match;
  },
});

function define(names: string[], get: () => string | undefined, set: (value: unknown) => void = () => {}): void {
  for (const name of names) defineProperty(RegExp, name, { get: () => get() ?? '', set });
}

define(
  ['input', '$_'],
  () => input,
  (value) => (input = `${value}`),
);
define(['lastMatch', '$&'], () => groups[0]);
define(['lastParen', '$+'], () => (groups.length > 1 ? groups[groups.length - 1] : ''));
define(['leftContext', '$`'], () => apply(slice, subject, [0, index]));
define(['rightContext', "$'"], () => apply(slice, subject, [index + (groups[0]?.length ?? 0)]));
for (let number = 1; number <= 9; number++) define([`$${number}`], () => groups[number]);
