import { major } from './profile';
import { conform } from './surface';

const appVersion = `5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${major}.0.0.0 Safari/537.36`;

export const navigator = conform(
  {
    [Symbol.toStringTag]: 'Navigator',
    appName: 'Netscape',
    appVersion,
    cookieEnabled: true,
    hardwareConcurrency: binding('run').cores(),
    language: 'en-US',
    languages: Object.freeze(['en-US']),
    maxTouchPoints: 0,
    onLine: true,
    platform: 'Linux x86_64',
    product: 'Gecko',
    userAgent: `Mozilla/${appVersion}`,
    vendor: 'Google Inc.',
    webdriver: false,
  },
  'navigator',
);
