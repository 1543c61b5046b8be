// `process.on('SIGINT')` and its like. Only under real I/O can a signal come.

import type { Emitter } from '../events';

const native = binding('signals');

export function passSignalsTo(process: Emitter): void {
  const listen = (name: unknown, listens: boolean): void => {
    const number = typeof name === 'string' ? native.numberOf(name) : undefined;
    if (number) native.listen(number, listens, () => process.emit(name as string, name, number));
  };
  process.on('newListener', (name: unknown) => listen(name, true));
  process.on('removeListener', (name: string) => process.listenerCount(name) === 0 && listen(name, false));
}
