type UrlPart = 'protocol' | 'username' | 'password' | 'host' | 'hostname' | 'port' | 'pathname' | 'search' | 'hash';

// Each gives a serialised URL, or undefined if there is none. A part's function sets that part.
interface Bindings {
  url: Record<UrlPart, (href: string, value: string) => string | undefined> & {
    normalise(text: string): string | undefined;
    resolve(text: string, base: string): string | undefined;
  };
}
