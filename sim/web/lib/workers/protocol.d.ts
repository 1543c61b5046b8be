// A worker has two channels. Its door carries all that it sends, and its parent's `start` and `open`. Its parent's
// messages wait in the other until `open`, which answers `started`.
import type { Resource } from '../internal/resources';

export type Kind = 'start' | 'started' | 'open' | 'error' | 'failed';

export interface Start {
  script: Resource;
  name: string;
  isModule: boolean;
  messages: number;
}
