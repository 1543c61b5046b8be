import process from '../../process';
import { type CodedError, codedError } from '../errors';
import { refuse } from '../refuse';

const polyfill = require<{ parseArgs(config: object): object }>('@pkgjs/parseargs');

export function parseArgs(config: { args?: string[]; allowNegative?: boolean } = {}): object {
  if (config.allowNegative) refuse('util.parseArgs with allowNegative');
  try {
    return polyfill.parseArgs({ ...config, args: config.args ?? process.argv.slice(2) });
  } catch (error) {
    // The polyfill has Node's codes and messages, but not its class of error.
    const { code, message } = error as Partial<CodedError>;
    throw code && message ? codedError(TypeError, code, message) : error;
  }
}
