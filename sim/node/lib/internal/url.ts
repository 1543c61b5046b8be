// URL: the package's behaviour, behind Node's errors and printing.
import type * as standard from 'whatwg-url';
import { codedError } from './errors';
import { profile } from './profile';
import { refuse } from './refuse';
import { linkedSearchParams, URLSearchParams } from './url/search_params';
import { cloneData, customInspect, exposeInterface, type InspectOptions, pick, requireArguments } from './web_class';

export { URLSearchParams };

const settableParts = ['protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search'] as const;
const parts = ['href', 'origin', ...settableParts, 'searchParams', 'hash'] as const;

type Texts = [input: string, base?: string];

function textsOf(args: unknown[]): Texts {
  requireArguments(args, 'url');
  return args[1] === undefined ? [`${args[0]}`] : [`${args[0]}`, `${args[1]}`];
}

const parse = (texts: Texts) => require<typeof import('./url/parser')>('./url/parser').default.URL.parse(...texts);

function parseOrThrow(texts: Texts): standard.URL {
  const parsed = parse(texts);
  if (parsed) return parsed;
  const [input, base] = texts;
  const error = codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL');
  throw Object.assign(error, { input }, base === undefined ? {} : { base });
}

export class URL {
  readonly #parsed: standard.URL;
  #searchParams?: URLSearchParams;
  declare href: string;
  declare origin: string;
  declare protocol: string;
  declare username: string;
  declare password: string;
  declare host: string;
  declare hostname: string;
  declare port: string;

  constructor(...args: unknown[]) {
    this.#parsed = parseOrThrow(textsOf(args));
  }

  static canParse(...args: unknown[]): boolean {
    return parse(textsOf(args)) !== null;
  }

  static parse(...args: unknown[]): URL | null {
    const parsed = parse(textsOf(args));
    return parsed && new URL(parsed.href);
  }

  static createObjectURL(): never {
    return refuse('URL.createObjectURL');
  }

  static revokeObjectURL(): never {
    return refuse('URL.revokeObjectURL');
  }

  toString(): string {
    return this.#parsed.href;
  }

  toJSON(): string {
    return this.#parsed.href;
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    if (depth < 0) return this;
    const fields = pick(this as Record<string, unknown>, parts);
    return `${this.constructor.name} ${require<typeof import('./inspect')>('./inspect').inspect(fields, options)}`;
  }

  static {
    for (const part of parts) {
      const accessor: PropertyDescriptor & ThisType<URL> = {
        get() {
          if (part !== 'searchParams') return Reflect.get(this.#parsed, part);
          return (this.#searchParams ??= linkedSearchParams(this.#parsed.searchParams));
        },
        set(value: unknown) {
          Reflect.set(this.#parsed, part, part === 'href' ? parseOrThrow([`${value}`]).href : `${value}`);
        },
        configurable: true,
      };
      if (part === 'origin' || part === 'searchParams') delete accessor.set;
      Object.defineProperty(this.prototype, part, accessor);
    }
  }
}
exposeInterface(URL);
if (!profile.hasUrlCanParse) Reflect.deleteProperty(URL, 'canParse');
if (!profile.hasUrlParse) Reflect.deleteProperty(URL, 'parse');
if (profile.cloneFollowsWebIdl) {
  for (const { prototype } of [URL, URLSearchParams]) Object.defineProperty(prototype, cloneData, { value: null });
}
