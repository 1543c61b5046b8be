import type { Options } from '../stream/types';
import type { Server } from './types';

/** In a worker of a cluster, `bind` has the primary listen in a server's place. */
export const sharing: {
  bind?(server: Server, address: string | undefined, port: number, backlog: number, options: Options): void;
} = {};
