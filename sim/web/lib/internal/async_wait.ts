import { refuse } from './refuse';

export const beginWait = (): never => refuse('Atomics.waitAsync in a browser');
