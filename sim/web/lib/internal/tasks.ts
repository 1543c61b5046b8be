// The door to the loop. Whatever a window queues here dies with it.
import { agent, thisWindow } from './agent';
import { describeNext } from './tracing';

const loop = binding('loop');

// As in sim/loop/browser/queued_task.h.
const sources = { timer: 0, postedMessage: 1, scheduler: 4, domManipulation: 5, networking: 6, userInteraction: 7 };
export const ranks = { 'user-blocking': 3, 'user-visible': 5, background: 7 };

export type TaskSource = keyof typeof sources;

const unfinished = new Set<Waiting>();

/** Work that waits in the loop. */
export class Waiting {
  readonly #action: () => void;
  readonly #repeats: boolean;
  readonly slot: number = agent.slots.add(this);
  isWaiting = true;

  /** `start` hands the slot to the loop. */
  constructor(action: () => void, start: (slot: number) => void, repeats = false) {
    this.#action = action;
    this.#repeats = repeats;
    if (thisWindow.isDestroyed) {
      this.#release();
      return;
    }
    if (thisWindow.number > 0) unfinished.add(this);
    start(this.slot);
  }

  run(): void {
    if (!this.#repeats) this.#release();
    this.#action();
  }

  cancel(): void {
    if (!this.isWaiting) return;
    loop.cancel(this.slot);
    this.#release();
  }

  #release(): void {
    this.isWaiting = false;
    if (thisWindow.number > 0) unfinished.delete(this);
    agent.slots.take(this.slot);
  }
}

/** With a delay it is a delayed task, which takes its place only between tasks. */
export const queueTask = (source: TaskSource, action: () => void, delayMs = 0, rank = ranks['user-visible']): Waiting =>
  new Waiting(action, (slot) => loop.queueTask(slot, sources[source], delayMs, rank));

/**
 * A task from another thread or process. It comes after `ms` plus the cost of that name in `world.costs`, such as
 * `resourceLoad`, and races with all else within that cost's range.
 */
export const queueFromOutside = (source: TaskSource, action: () => void, cost = '', ms = 0): Waiting =>
  new Waiting(action, (slot) => loop.queueAfter(slot, sources[source], cost, ms));

/** Runs in the next frame, ahead of every window's animation frame callbacks. */
export const queueFrameStep = (action: () => void): Waiting =>
  new Waiting(action, (slot) => {
    describeNext?.('start of the frame');
    loop.requestAnimationFrame(slot, 0);
  });

/** A slot for a message, which cannot be called back once it is sent. */
export function slotFor(deliver: () => void): number {
  const slot: number = agent.slots.add({ run: () => (agent.slots.take(slot), deliver()) });
  return slot;
}

/** Something that is drawn has changed, so the page needs a frame. */
export const { invalidate, noteChange } = loop;

export function cancelAll(): void {
  for (const waiting of unfinished) waiting.cancel();
}
