import process from '../../process';
import { formatList } from '../format';
import { print } from '../stdio';

/** NODE_DEBUG lists sections, with `*` as a wildcard. */
function isEnabled(section: string): boolean {
  const patterns = process.env.NODE_DEBUG?.split(',') ?? [];
  return patterns.some((pattern) => {
    const source = pattern.replace(/[^\w*]/g, '\\$&').replace(/\*/g, '.*');
    return new RegExp(`^${source}$`, 'i').test(section);
  });
}

export function debuglog(section: string, onFirstUse?: Callback): Callback {
  const enabled = isEnabled(section);
  let isUnused = true;

  function logger(...args: unknown[]) {
    const isFirstUse = isUnused;
    isUnused = false;
    if (isFirstUse && typeof onFirstUse === 'function') onFirstUse(logger);
    if (enabled) print(2, `${section.toUpperCase()} ${process.pid}: ${formatList(args)}\n`);
  }

  return Object.defineProperty(logger, 'enabled', { get: () => enabled, enumerable: true, configurable: true });
}
