export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

/** How many items come before the first that fails the test. Those that pass must all come first. */
export function countWhile<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

const decimal = new Intl.NumberFormat('en-US', { maximumFractionDigits: 6 });

export const grouped = (value: number) => decimal.format(value);
export const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

/** With no more digits than a reader can use. */
export const milliseconds = (ms: number) => `${grouped(Number(ms.toFixed(ms < 1 ? 3 : ms < 100 ? 2 : 1)))} ms`;
