import { codedError, invalidArgType } from './internal/errors';
import { fileHrefToPath, isPlainFileHref, pathToFileHref } from './internal/file_url';
import { refuse } from './internal/refuse';
import { defineLazy } from './internal/surface';
import { URL, URLSearchParams } from './internal/url';
import { validateString } from './internal/validate';

interface Options {
  windows?: boolean;
}

function fileURLToPath(url: unknown, options?: Options): string {
  if (options?.windows) refuse('url.fileURLToPath for Windows');
  if (typeof url === 'string') return isPlainFileHref(url) ? fileHrefToPath(url) : fileURLToPath(new URL(url));
  if (!(url instanceof URL)) throw invalidArgType('path', 'of type string or an instance of URL', url);
  if (url.href.startsWith('file:')) return fileHrefToPath(url.href);
  throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
}

function pathToFileURL(file: unknown, options?: Options): URL {
  if (options?.windows) refuse('url.pathToFileURL for Windows');
  validateString(file, 'path');
  const absolute = require<typeof import('./path')>('./path').default.resolve(file);
  return new URL(pathToFileHref(file.endsWith('/') && absolute !== '/' ? `${absolute}/` : absolute));
}

const url = { URL, URLSearchParams, pathToFileURL, fileURLToPath };

const legacy = () => require<typeof import('./internal/url/legacy')>('./internal/url/legacy');
const domains = () => require<typeof import('./internal/url/domains')>('./internal/url/domains');
for (const name of ['Url', 'parse', 'resolve', 'resolveObject', 'format', 'urlToHttpOptions'] as const) {
  defineLazy(url, name, () => legacy()[name]);
}
for (const name of ['domainToASCII', 'domainToUnicode'] as const) defineLazy(url, name, () => domains()[name]);

export default url;
