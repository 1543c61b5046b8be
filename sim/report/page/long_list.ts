import { element } from './dom';
import { clamp } from './numbers';

const rowHeight = 24; // As --row in styles/lists.css.
const spareRows = 8;

export interface Rows {
  count: number;
  make(index: number): HTMLElement;
  /** Brings a row up to date with the current step. */
  mark(row: HTMLElement, index: number): void;
}

/** A scrolling list that keeps only the rows in sight in the document. */
export class LongList {
  private readonly content = element('div', 'rows');
  private readonly shown = new Map<number, HTMLElement>();
  private rows?: Rows;

  constructor(private readonly view: HTMLElement) {
    this.content.role = 'list';
    view.append(this.content);
    view.addEventListener('scroll', () => this.draw());
    new ResizeObserver(() => this.draw()).observe(view);
  }

  setRows(rows: Rows): void {
    this.rows = rows;
    this.shown.clear();
    this.content.replaceChildren();
    this.content.style.height = `${rows.count * rowHeight}px`;
  }

  /** Scrolls this list, and never the page, until one of these rows is in sight. */
  reveal(first: number, last = first): void {
    const { scrollTop, clientHeight } = this.view;
    const top = clamp(Math.ceil(scrollTop / rowHeight), first, last) * rowHeight;
    if (top < scrollTop || top + rowHeight > scrollTop + clientHeight) this.view.scrollTop = top - clientHeight / 2;
  }

  draw(): void {
    const { rows, shown, view } = this;
    if (!rows) return;
    const first = clamp(Math.floor(view.scrollTop / rowHeight) - spareRows, 0, rows.count);
    const end = Math.min(rows.count, first + Math.ceil(view.clientHeight / rowHeight) + 2 * spareRows);
    for (const [index, row] of shown) {
      if (index >= first && index < end) continue;
      row.remove();
      shown.delete(index);
    }
    // Rows that stay are left in place, so that they keep the focus.
    for (let index = end - 1; index >= first; index--) rows.mark(shown.get(index) ?? this.add(rows, index), index);
    this.content.style.paddingTop = `${first * rowHeight}px`;
  }

  private add(rows: Rows, index: number): HTMLElement {
    const row = rows.make(index);
    row.role = 'listitem';
    row.ariaPosInSet = String(index + 1);
    row.ariaSetSize = String(rows.count);
    this.content.insertBefore(row, this.shown.get(index + 1) ?? null);
    this.shown.set(index, row);
    return row;
  }
}
