// The page's first task.
import { readProgram } from './resources';
import { refuse } from './refuse';
import { runClassicScript } from './scripts';

export function runMain(): void {
  const program = readProgram();
  if (program.kind === 'html') refuse('an HTML page');
  if (program.kind === 'classic') return runClassicScript(program);
  const { fetchInlineModuleScript, runModuleScript } = require<typeof import('./modules')>('./modules');
  fetchInlineModuleScript(program, (script) => script && runModuleScript(script));
}
