// Times as a window sees them: since it began, and to a tenth of a millisecond.
import { elapsedMs, timeOrigin as startDate } from './clock';
import { thisWindow } from './agent';

const page = binding('page');

export const coarsen = (ms: number): number => Math.floor(ms * 10) / 10;
export const toPageTime = (ms: number): number => coarsen(Math.max(ms - thisWindow.began, 0));

export const timeOrigin = (): number => startDate + coarsen(thisWindow.began);
/** The program's look at the clock, which takes a little time. */
export const now = (): number => toPageTime(elapsedMs());
/** The library's, which takes none. A search varies it only after `noteStampSeen`. */
export const timeStamp = (): number => toPageTime(page.stamp());
