import { major } from './profile';
import { conform } from './surface';

const known = {
  hardwareConcurrency: binding('run').cores(),
  language: 'en-US',
  languages: Object.freeze(['en-US']),
  platform: 'linux',
  userAgent: `Node.js/${major}`,
};

class Navigator {}

export const navigator = conform(Object.create(Object.assign(Navigator.prototype, known)), 'globalThis.navigator');
