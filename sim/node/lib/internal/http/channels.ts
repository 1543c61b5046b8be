// What http tells diagnostics_channel.

import { major } from '../profile';

const firstRelease = {
  'http.client.request.created': 22,
  'http.client.request.start': 18,
  'http.client.request.error': 20,
  'http.client.response.finish': 18,
  'http.server.request.start': 18,
  'http.server.response.created': 22,
  'http.server.response.finish': 18,
};

export function publish(name: keyof typeof firstRelease, message: object): void {
  if (major < firstRelease[name]) return;
  require<typeof import('../../diagnostics_channel')>('../../diagnostics_channel')
    ?.default.channel(name)
    .publish(message);
}
