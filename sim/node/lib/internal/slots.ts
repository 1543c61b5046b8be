/** Work that waits in the C++ loop, which knows it only by its slot number and so holds no JavaScript values. */
export class Slots<Item> {
  readonly #items: (Item | undefined)[] = [];
  readonly #free: number[] = [];

  add(item: Item): number {
    const slot = this.#free.pop() ?? this.#items.length;
    this.#items[slot] = item;
    return slot;
  }

  get(slot: number): Item {
    return this.#items[slot] as Item;
  }

  take(slot: number): Item {
    const item = this.get(slot);
    this.#items[slot] = undefined;
    this.#free.push(slot);
    return item;
  }
}
