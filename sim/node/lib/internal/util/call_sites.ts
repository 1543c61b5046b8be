import { refuse } from '../refuse';
import { validateInteger } from '../validate';

/** Without `scriptId`, which would differ from Node's. */
export function getCallSites(count: unknown = 10, options?: { sourceMap?: boolean }): object[] {
  if (typeof count === 'object' && count !== null) [count, options] = [10, count];
  validateInteger(count, 'frameCount', 1, 200);
  if (options?.sourceMap) refuse('the sourceMap option of util.getCallSites');
  const settings = Error as { prepareStackTrace?: unknown; stackTraceLimit?: unknown };
  const { prepareStackTrace, stackTraceLimit } = settings;
  const holder = {} as { stack: CallSite[] };
  try {
    settings.prepareStackTrace = (_: unknown, sites: CallSite[]) => sites;
    settings.stackTraceLimit = 200;
    Error.captureStackTrace(holder, getCallSites);
    const sites = holder.stack.filter((site) => site.getFileName()).slice(0, count as number);
    return sites.map((site) => ({
      functionName: site.getFunctionName() ?? '',
      scriptName: site.getFileName(),
      lineNumber: site.getLineNumber(),
      column: site.getColumnNumber(),
      columnNumber: site.getColumnNumber(),
    }));
  } finally {
    Object.assign(settings, { prepareStackTrace, stackTraceLimit });
  }
}
