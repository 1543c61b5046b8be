const noSlot = -1;

/** Work that waits in the C++ loop, which knows it only by its slot number and so holds no JavaScript values. */
export class Slots<Item extends object> {
  /** A free slot holds the number of the next free one. */
  readonly #items: (Item | number)[] = [];
  #firstFree = noSlot;

  add(item: Item): number {
    let slot = this.#firstFree;
    if (slot === noSlot) slot = this.#items.length;
    else this.#firstFree = this.#items[slot] as number;
    this.#items[slot] = item;
    return slot;
  }

  has(slot: number): boolean {
    return typeof this.#items[slot] !== 'number';
  }

  get(slot: number): Item {
    return this.#items[slot] as Item;
  }

  take(slot: number): Item {
    const item = this.get(slot);
    this.#items[slot] = this.#firstFree;
    this.#firstFree = slot;
    return item;
  }
}
