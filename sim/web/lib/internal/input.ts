// `world.input`. A click is two tasks.
import { refuse } from './refuse';

type Receiver = (selector: string, gesture: 'press' | 'release') => void;

let receiver: Receiver = () => refuse('a click on a page with no document');

/** For the top window. */
export function receiveInput(receive: Receiver): void {
  receiver = receive;
}

export const deliverInput: Receiver = (selector, gesture) => receiver(selector, gesture);
