declare module 'whatwg-url' {
  export class URLSearchParams {
    constructor(init?: string | string[][]);
    readonly size: number;
    [Symbol.iterator](): Iterator<[string, string]>;
  }

  export class URL {
    constructor(input: string, base?: string);
    static parse(input: string, base?: string): URL | null;
    href: string;
    readonly origin: string;
    readonly searchParams: URLSearchParams;
  }
}
