// https://html.spec.whatwg.org/multipage/tables.html
import { fail } from '../checked_mutation';
import { failed } from '../idl';
import { detach, insert } from '../mutation';
import { childrenOf, closest, createElement, perNode, seek, type TreeNode } from '../tree';
import { nodeKey, wrap, Wrapper } from '../wrappers';
import { liveItems, listOf } from './collections';

const childrenNamed = (parent: TreeNode, ...tags: string[]) =>
  childrenOf(parent).filter(({ tag }) => tags.includes(tag));
const cellsOf = (row: TreeNode) => childrenNamed(row, 'td', 'th');

const isRow = ({ tag }: TreeNode) => tag === 'tr';

/** A table lists its heads' rows first and its feet's last, wherever they stand. */
const ranks = new Map([
  ['thead', 0],
  ['tbody', 1],
  ['tr', 1],
  ['tfoot', 2],
]);

/** The row beside `row` in its owner's list, or without one, the row that this direction starts from. */
function rowBeside(owner: TreeNode, link: 'next' | 'previous', row?: TreeNode): TreeNode | null {
  const [end, step] = link === 'next' ? (['first', 1] as const) : (['last', -1] as const);
  if (owner.tag !== 'table') return seek(row ? row[link] : owner[end], link, isRow);
  const section = row?.parent !== owner ? row?.parent : undefined;
  const neighbour = section && row && seek(row[link], link, isRow);
  if (neighbour) return neighbour;
  let from = section ?? row;
  for (let rank = ranks.get(from?.tag ?? '') ?? 1 - step; rank >= 0 && rank <= 2; rank += step, from = undefined) {
    for (let child = from ? from[link] : owner[end]; child; child = child[link]) {
      const found = ranks.get(child.tag) === rank && (isRow(child) ? child : seek(child[end], link, isRow));
      if (found) return found;
    }
  }
  return null;
}

const rowsOf = perNode((owner) => liveItems((row) => rowBeside(owner, 'next', row), 'ofRows'));

/** Where a row goes that is to be the last. */
function lastSectionOf(parent: TreeNode): TreeNode {
  if (parent.tag !== 'table') return parent;
  return rowBeside(parent, 'previous')?.parent ?? childrenNamed(parent, 'tbody').at(-1) ?? add('tbody', parent);
}

const live = (list: (owner: TreeNode) => TreeNode[]) =>
  perNode((owner) => {
    let rest: TreeNode[] = [];
    const after = (node?: TreeNode) => (node ? rest : (rest = list(owner).reverse())).pop() ?? null;
    return listOf('HTMLCollection', liveItems(after, 'ofElements'));
  });

const rowListOf = perNode((owner) => listOf('HTMLCollection', rowsOf(owner)));
const cellListOf = live(cellsOf);
const bodyListOf = live((table) => childrenNamed(table, 'tbody'));

/** Chrome words it differently for each kind of element. `count` is that of the rows or cells. */
function outOfRange({ tag }: TreeNode, method: string, index: number, count: number): never {
  const reject = (type: string, message: string) => fail(failed(method, type), 'IndexSize', message);
  if (tag === 'tr') {
    const range = method === 'insertCell' ? `[-1, ${count}]` : `[0, ${count})`;
    return reject('HTMLTableRowElement', `The value provided (${index}) is outside the range ${range}.`);
  }
  if (tag !== 'table')
    return reject('HTMLTableSectionElement', `The provided index (${index} is outside the range [-1, ${count}].`);
  const flaw = index < -1 ? 'less than -1' : `greater than the number of rows in the table (${count})`;
  return reject('HTMLTableElement', `The index provided (${index}) is ${flaw}.`);
}

/** The row or cell at an index, which may be -1 or, for an insertion, just past the last. */
function itemAt(owner: TreeNode, method: string, index: number): TreeNode | undefined {
  if (index === -1) return undefined;
  const items = owner.tag === 'tr' ? cellsOf(owner) : rowsOf(owner).upTo(index < 0 ? Infinity : index);
  const most = items.length - Number(method.startsWith('delete'));
  return index >= 0 && index <= most ? items[index] : outOfRange(owner, method, index, items.length);
}

function add(tag: string, parent: TreeNode, next: TreeNode | null = null): TreeNode {
  const element = createElement(parent.document, tag);
  insert(element, parent, next);
  return element;
}

function detachAny(node: TreeNode | null | undefined): void {
  if (node) detach(node);
}

/** A table's, and its sections'. */
export class WithRows extends Wrapper {
  get rows() {
    return rowListOf(this[nodeKey]);
  }

  insertRow(index = -1) {
    const parent = this[nodeKey];
    const next = itemAt(parent, 'insertRow', index | 0);
    return wrap(add('tr', next?.parent ?? lastSectionOf(parent), next));
  }

  deleteRow(index: number) {
    detachAny(itemAt(this[nodeKey], 'deleteRow', index | 0) ?? rowBeside(this[nodeKey], 'previous'));
  }
}

export class TableMembers extends Wrapper {
  get tHead() {
    return wrap(childrenNamed(this[nodeKey], 'thead')[0]);
  }

  get tFoot() {
    return wrap(childrenNamed(this[nodeKey], 'tfoot')[0]);
  }

  get caption() {
    return wrap(childrenNamed(this[nodeKey], 'caption')[0]);
  }

  get tBodies() {
    return bodyListOf(this[nodeKey]);
  }

  createCaption() {
    return this.caption ?? wrap(add('caption', this[nodeKey], this[nodeKey].first));
  }

  createTHead() {
    const next = seek(this[nodeKey].first, 'next', ({ tag }) => tag && tag !== 'caption' && tag !== 'colgroup');
    return this.tHead ?? wrap(add('thead', this[nodeKey], next));
  }

  createTBody() {
    return wrap(add('tbody', this[nodeKey], childrenNamed(this[nodeKey], 'tbody').at(-1)?.next));
  }

  createTFoot() {
    return this.tFoot ?? wrap(add('tfoot', this[nodeKey]));
  }
}

export class RowMembers extends Wrapper {
  get cells() {
    return cellListOf(this[nodeKey]);
  }

  get rowIndex() {
    const table = closest(this[nodeKey], 'table');
    return table ? rowsOf(table).all().indexOf(this[nodeKey]) : -1;
  }

  get sectionRowIndex() {
    const { parent } = this[nodeKey];
    return parent && /^t(?:able|head|body|foot)$/.test(parent.tag) ? rowsOf(parent).all().indexOf(this[nodeKey]) : -1;
  }

  insertCell(index = -1) {
    return wrap(add('td', this[nodeKey], itemAt(this[nodeKey], 'insertCell', index | 0)));
  }

  deleteCell(index: number) {
    detachAny(itemAt(this[nodeKey], 'deleteCell', index | 0) ?? cellsOf(this[nodeKey]).at(-1));
  }
}

export class CellMembers extends Wrapper {
  get cellIndex() {
    const { parent } = this[nodeKey];
    return parent?.tag === 'tr' ? cellsOf(parent).indexOf(this[nodeKey]) : -1;
  }
}
