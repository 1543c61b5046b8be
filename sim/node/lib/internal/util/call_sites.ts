import { refuse } from '../refuse';
import { validateInteger } from '../validate';
import { customInspect } from '../web_class';

// Node's depends on how many of its own files it has loaded.
const scriptId = () => refuse("a call site's scriptId");

function described(site: CallSite): object {
  const members = {
    __proto__: null,
    functionName: site.getFunctionName() ?? '',
    get scriptId() {
      return scriptId();
    },
    scriptName: site.getFileName(),
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  };
  return Object.defineProperty(members, customInspect, { value: scriptId });
}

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
    const sites = holder.stack.filter((site) => (site.getFileName() || site.isEval()) && !site.isAsync());
    const taken = sites.slice(0, count as number);
    return taken.some((site) => site.isEval()) ? refuse("util.getCallSites below eval'd code") : taken.map(described);
  } finally {
    Object.assign(settings, { prepareStackTrace, stackTraceLimit });
  }
}
