declare module 'path-browserify' {
  export type PathParts = Record<'root' | 'dir' | 'base' | 'ext' | 'name', string>;
  export function resolve(...paths: string[]): string;
  export function join(...paths: string[]): string;
  export function normalize(path: string): string;
  export function isAbsolute(path: string): boolean;
  export function relative(from: string, to: string): string;
  export function dirname(path: string): string;
  export function basename(path: string, suffix?: string): string;
  export function extname(path: string): string;
  export function format(parts: Partial<PathParts>): string;
  export function parse(path: string): PathParts;
}
