/** Work that waits in the C++ loop, which knows it only by its slot number and so holds no JavaScript values. */
export class Slots<Item> {
  readonly #items: (Item | undefined)[] = [];
  // A stack without push and pop, which the program may have replaced.
  readonly #free: number[] = [];
  #freeCount = 0;

  add(item: Item): number {
    const slot = this.#freeCount > 0 ? this.#free[--this.#freeCount] : this.#items.length;
    this.#items[slot] = item;
    return slot;
  }

  get(slot: number): Item {
    return this.#items[slot] as Item;
  }

  take(slot: number): Item {
    const item = this.get(slot);
    this.#items[slot] = undefined;
    this.#free[this.#freeCount++] = slot;
    return item;
  }
}
