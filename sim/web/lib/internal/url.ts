// URL: the package's behaviour, behind Chrome's errors.
import { exposeInterface } from '../dom/idl';
import { markPlatformObjects } from './structured_clone';
import standard from './url/parser';

const objectUrls = () => require<typeof import('../net/object_urls')>('../net/object_urls');

export const { URLSearchParams } = standard;

export class URL extends standard.URL {
  constructor(input: string, base: string | undefined = undefined) {
    try {
      super(input, base);
    } catch {
      const isBaseBad = base !== undefined && !standard.URL.parse(base);
      standard.URL.parse(input); // Throws if it cannot be made text.
      throw new TypeError(`Failed to construct 'URL': Invalid ${isBaseBad ? 'base ' : ''}URL`);
    }
    Object.setPrototypeOf(this, new.target.prototype); // The package's constructor makes an object of its own.
  }

  static override parse(input: string, base: string | undefined = undefined): URL | null {
    return standard.URL.parse(input, base) && new URL(input, base);
  }

  static createObjectURL(blob: unknown): string {
    return objectUrls().createObjectUrl(blob);
  }

  static revokeObjectURL(url: unknown): void {
    objectUrls().revokeObjectUrl(`${url}`);
  }
}
exposeInterface(URL);
markPlatformObjects(URL, URLSearchParams);
