// Where the program opened what keeps it alive, for the message when it would wait for ever.

interface Waiter {
  hasRef(): boolean;
}

const native = binding('realm');
const places = new Map<Waiter, string>();

export const currentPlace = (): string => native.currentPlace();

/** The first place given for a waiter stays. */
export function noteWait(waiter: Waiter, place?: string): void {
  if (!places.has(waiter)) places.set(waiter, place ?? currentPlace());
}

export const forgetWait = (waiter: Waiter): void => void places.delete(waiter);

native.setHooks({ placeOfWait: () => [...places].find(([waiter, place]) => place && waiter.hasRef())?.[1] });
