import { atStart } from './loader';

/** In a traced run, gives the next task a note for its label, or the program's callback. */
export let describeNext: ((noteOrCallback: unknown) => void) | undefined;
atStart(() => (describeNext = binding('run').describer()));
