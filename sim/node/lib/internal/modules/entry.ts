import process from '../../process';
import { createMain, Module, requireFor, runAsMain } from './commonjs';
import { compileIfCommonJs, declaredFormat, join, readSource } from './sources';

const native = binding('process');
const importer = () => require<typeof import('./import')>('./import');

export function runMain(): void {
  delete process.mainModule; // Its stand-in. Only a CommonJS entry has one.
  const [given] = native.arguments();
  const piped = native.piped();
  if (piped !== undefined) return require<typeof import('./piped')>('./piped').runPiped(given, piped);
  if (native.isMainLoop()) return runEntry(native.steps() ? given : String(binding('files').realPath(given)));
  if (!binding('workers').isForked())
    return require<typeof import('../workers/thread')>('../workers/thread').awaitScript();
  require<typeof import('../cluster/child')>('../cluster/child').joinPrimary();
  runFile(given);
}

/** For an entry that the program names: it may lack its extension, or not be there. */
export function runFile(given: string): void {
  const found = native.steps()
    ? given
    : require<typeof import('./resolve')>('./resolve').resolveRequire(given, given, []);
  if (found) return runEntry(found);
  throw Object.assign(new Error(`Cannot find module '${given}'`), { code: 'MODULE_NOT_FOUND', requireStack: [] });
}

/** For an entry that has no file. */
export function runText(name: string, text: string, format: 'module' | undefined): void {
  const path = join(process.cwd(), name);
  const body = format !== 'module' && compileIfCommonJs(text, path, undefined);
  if (!body) return importer().importEntry(path, text);
  const module = new Module(path);
  const scope = { exports: module.exports, require: requireFor(module), module, __filename: name, __dirname: '.' };
  Object.assign(globalThis, scope);
  body.apply(globalThis, Object.values(scope));
}

function runEntry(path: string): void {
  const steps = native.steps();
  const [text, format] = steps ?? [readSource(path), declaredFormat(path)];
  if (format === 'json') return;
  if (steps) binding('realm').nameStepsScript(path);
  const body = format !== 'module' && compileIfCommonJs(text, path, format);
  if (!body) return importer().importEntry(path, steps?.[0]);
  const main = createMain(path);
  process.mainModule = main;
  runAsMain(main, body);
}
