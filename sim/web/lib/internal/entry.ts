// The page's first task.
import { startPage } from '../page/start';
import { readProgram } from './resources';

export const runMain = (): void => startPage(readProgram());
