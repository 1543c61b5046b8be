// Between absolute paths and file: URLs, without the cost of loading a URL parser.
import { codedError } from './errors';
import { profile } from './profile';

export function pathToFileHref(path: string): string {
  const wellFormed = path.replace(/[\ud800-\udfff]/gu, '\ufffd');
  const escape = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  const href = `file://${encodeURI(wellFormed).replace(/[#?~]/g, escape)}`;
  return profile.fileUrlsEscapeUnsafeCharacters ? href : href.replace(/%(5B|5D|5E|7C|7E)/g, decodeURIComponent);
}

/** Whether parsing would leave the text as it is: no host, dot segment, drive letter or character to escape. */
export const isPlainFileHref = (href: string): boolean => /^file:\/\/(\/(?!\.\.?(\/|$))[\w.@+-]+)+\/?$/.test(href);

/** @param href a file: URL in normal form */
export function fileHrefToPath(href: string): string {
  if (!href.startsWith('file:///')) {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  const pathname = href.slice('file://'.length).replace(/[?#].*/, '');
  if (/%2f/i.test(pathname)) {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(pathname);
}
