// URL: the standard's behaviour, behind Node's errors and printing.
import { codedError } from './errors';
import { profile } from './profile';
import { refuse } from './refuse';
import { resolveHref, urlParts, UrlRecord } from './url/parser';
import { linkedSearchParams, URLSearchParams } from './url/search_params';
import { cloneData, customInspect, exposeInterface, type InspectOptions, pick, requireArguments } from './web_class';

export { URLSearchParams };

const parts = ['href', 'origin', ...urlParts.slice(0, -1), 'searchParams', 'hash'] as const;

type Texts = [input: string, base?: string];

function textsOf(args: unknown[]): Texts {
  requireArguments(args, 'url');
  return args[1] === undefined ? [`${args[0]}`] : [`${args[0]}`, `${args[1]}`];
}

function hrefOrThrow(texts: Texts): string {
  const href = resolveHref(texts[0], texts[1]);
  if (href) return href;
  const [input, base] = texts;
  const error = codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL');
  throw Object.assign(error, { input }, base === undefined ? {} : { base });
}

export class URL {
  readonly #parsed: UrlRecord;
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
    this.#parsed = new UrlRecord(hrefOrThrow(textsOf(args)));
  }

  static canParse(...args: unknown[]): boolean {
    return resolveHref(...textsOf(args)) !== undefined;
  }

  static parse(...args: unknown[]): URL | null {
    const href = resolveHref(...textsOf(args));
    return href ? new URL(href) : null;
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
          if (part === 'href' || part === 'origin') return this.#parsed[part];
          if (part !== 'searchParams') return this.#parsed.get(part);
          return (this.#searchParams ??= linkedSearchParams(this.#parsed.query));
        },
        set(value: unknown) {
          if (part === 'href') this.#parsed.href = hrefOrThrow([`${value}`]);
          else this.#parsed.set(part as UrlPart, `${value}`);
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
