import { atStart } from './loader';

const { elapsedMs: read, startDate } = binding('run');

/** Virtual milliseconds since the process began. Reading them takes a little time, so that a busy-wait ends. */
export const elapsedMs = read;

export const { stampMs, noteStampSeen, typicalMs } = binding('run');

export let timeOrigin: number;
atStart(() => (timeOrigin = startDate()));
