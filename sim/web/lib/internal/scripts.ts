// https://html.spec.whatwg.org/#run-a-classic-script
import { call } from './callbacks';
import { prepareFor } from './language';

const modules = binding('modules');

export interface ScriptSource {
  text: string;
  /** A `Resource`'s name. */
  name: string;
  /** Where the text begins in that file, from 1. */
  line?: number;
  column?: number;
}

export const placed = ({ text, name, line = 1, column = 1 }: ScriptSource) =>
  [prepareFor(text), name, line - 1, column - 1] as const;

/** Gives the value of its last statement, and lets what it throws pass. */
export const evaluate = (source: ScriptSource): unknown => modules.runScript(...placed(source));

/** Reports what it throws, and runs the microtasks if it leaves the stack empty. */
export function runClassicScript(source: ScriptSource): void {
  call(() => evaluate(source));
}
