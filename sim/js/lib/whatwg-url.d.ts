declare module 'whatwg-url' {
  export class URLSearchParams {
    constructor(init?: string | string[][]);
    readonly size: number;
    forEach(visit: (value: string, name: string) => void): void;
    [Symbol.iterator](): Iterator<[string, string]>;
  }

  export class URL {
    constructor(input: string, base?: string);
    static parse(input: string, base?: string): URL | null;
    href: string;
    protocol: string;
    username: string;
    password: string;
    hostname: string;
    port: string;
    pathname: string;
    search: string;
    readonly origin: string;
    readonly searchParams: URLSearchParams;
  }
}
