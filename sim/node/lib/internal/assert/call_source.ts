// The source text of a call, which is assert.ok's message.
import { fileHrefToPath } from '../file_url';
import { profile } from '../profile';

interface CallSite {
  getFileName(): string | null | undefined;
  getLineNumber(): number;
  getColumnNumber(): number;
}

function callerOf(callee: Callback): CallSite | undefined {
  const settings = Error as unknown as Record<string, unknown>;
  const { prepareStackTrace, stackTraceLimit } = settings;
  Object.assign(settings, { prepareStackTrace: (_: unknown, sites: CallSite[]) => sites[0], stackTraceLimit: 1 });
  try {
    const holder: { stack?: CallSite } = {};
    Error.captureStackTrace(holder, callee);
    return holder.stack;
  } finally {
    Object.assign(settings, { prepareStackTrace, stackTraceLimit });
  }
}

const comment = /\/\/.*|\/\*[^]*?\*\//;
const quoted = /(['"`])(?:\\[^]|(?!\1)[^\\])*\1/;
const regExpLiteral = /(?<=[(,=:!&|?>]\s*)\/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\n])+\//;
/** Brackets and semicolons, and the tokens inside which they do not count. */
const tokens = [comment, quoted, regExpLiteral, /[();]/].map(({ source }) => source).join('|');

/** Where the first argument list closes. A call cut short by the end of the text runs up to there. */
function endOfCall(text: string): number | undefined {
  const scanner = new RegExp(tokens, 'g');
  let depth = 0;
  for (let token = scanner.exec(text); token; token = scanner.exec(text)) {
    if (token[0] === '(') depth++;
    if (token[0] === ')' && --depth === 0) return scanner.lastIndex;
    if (token[0] === ';' && profile.assertQuotesOneLine) return undefined;
  }
  return text.length;
}

const escapeControl = (character: string): string =>
  character < ' ' && !'\t\n\r'.includes(character) ? JSON.stringify(character).slice(1, -1) : character;

export function sourceOfCallTo(callee: Callback): string | undefined {
  const site = callerOf(callee);
  const file = site?.getFileName();
  if (!site || !file) return undefined;
  const isModule = file.startsWith('file:');
  if (isModule && !profile.assertQuotesModules) return undefined;
  const source = binding('files').readText(isModule ? fileHrefToPath(file) : file);
  if (source === undefined) return undefined;

  const [line, ...laterLines] = source.split(/\r?\n/).slice(site.getLineNumber() - 1);
  const column = site.getColumnNumber() - 1;
  const indentation = new RegExp(`^[ \\t]{0,${column}}`);
  const following = profile.assertQuotesOneLine ? [] : laterLines.map((later) => later.replace(indentation, ''));
  const rest = [line.slice(column), ...following].join('\n  ');
  const end = endOfCall(rest);
  if (end === undefined) return undefined;

  // The position is that of the method's name, so the receiver lies before it.
  const receiver = /(?:[\w$]+(?:\??\.|\[[^\]]*\]\.?))*$/.exec(line.slice(0, column));
  return Array.from(`${receiver?.[0]}${rest.slice(0, end)}`, escapeControl).join('');
}
