import process from '../../process';
import { refuse } from '../refuse';

const polyfill = require<{ parseArgs(config: object): object }>('@pkgjs/parseargs');

export function parseArgs(config: { args?: string[]; allowNegative?: boolean } = {}): object {
  if (config.allowNegative) refuse('util.parseArgs with allowNegative');
  return polyfill.parseArgs({ ...config, args: config.args ?? process.argv.slice(2) });
}
