const byte = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const dottedQuad = new RegExp(`^(?:${byte}\\.){3}${byte}$`);
const ipv6Characters = /^[\da-f.]*:[\da-f:.]+(?:%[\da-z.:-]+)?$/i;

export const isIPv4 = (text: unknown): boolean => dottedQuad.test(`${text}`);

export const isIPv6 = (text: unknown): boolean =>
  ipv6Characters.test(`${text}`) && binding('sockets').shortestForm(`${text}`) !== undefined;

export const isIP = (text: unknown): 0 | 4 | 6 => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

export const anyAddress = (family: number): string => (family === 6 ? '::' : '0.0.0.0');
