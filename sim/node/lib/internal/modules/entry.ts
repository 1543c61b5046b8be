import process from '../../process';
import { createMain, runAsMain } from './commonjs';
import { compileIfCommonJs, declaredFormat, readSource } from './sources';

const native = binding('process');

export function runMain(): void {
  delete process.mainModule; // Its stand-in. Only a CommonJS entry has one.
  const [given] = native.arguments();
  const steps = native.steps();
  const path = steps ? given : String(binding('files').realPath(given));
  const [text, format] = steps ?? [readSource(path), declaredFormat(path)];
  if (format === 'json') return;
  if (steps) binding('realm').nameStepsScript(path);
  const body = format !== 'module' && compileIfCommonJs(text, path, format);
  if (!body) return require<typeof import('./import')>('./import').importEntry(path, steps?.[0]);
  const main = createMain(path);
  process.mainModule = main;
  runAsMain(main, body);
}
