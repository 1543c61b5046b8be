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

function checkedIndex(method: string, owner: object, given: number, most: number): number {
  const index = given | 0;
  if (index >= -1 && index <= most) return index;
  return fail(failed(method, owner.constructor.name), 'IndexSize', `The index provided (${index}) is out of range.`);
}

function add(tag: string, parent: TreeNode, next: TreeNode | null = null): TreeNode {
  const element = createElement(parent.document, tag);
  insert(element, parent, next);
  return element;
}

function removeAt(method: string, owner: object, list: TreeNode[], index: number): void {
  const node = list.at(checkedIndex(method, owner, index, list.length - 1));
  if (node) detach(node);
}

/** A table's, and its sections'. */
export class WithRows extends Wrapper {
  get rows() {
    return rowListOf(this[nodeKey]);
  }

  insertRow(index = -1) {
    const parent = this[nodeKey];
    const rows = index === -1 ? [] : rowsOf(parent).upTo(index | 0);
    const next = rows[checkedIndex('insertRow', this, index, rows.length)];
    return wrap(add('tr', next?.parent ?? lastSectionOf(parent), next));
  }

  deleteRow(index: number) {
    const last = (index | 0) === -1 && rowBeside(this[nodeKey], 'previous');
    removeAt('deleteRow', this, last ? [last] : rowsOf(this[nodeKey]).upTo(index | 0), index);
  }
}

export class TableMembers extends Wrapper {
  get tHead() {
    return wrap(childrenNamed(this[nodeKey], 'thead')[0]);
  }

  get tBodies() {
    return bodyListOf(this[nodeKey]);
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

  insertCell(index = -1) {
    const cells = cellsOf(this[nodeKey]);
    return wrap(add('td', this[nodeKey], cells[checkedIndex('insertCell', this, index, cells.length)]));
  }

  deleteCell(index: number) {
    removeAt('deleteCell', this, cellsOf(this[nodeKey]), index);
  }
}

export class CellMembers extends Wrapper {
  get cellIndex() {
    const { parent } = this[nodeKey];
    return parent?.tag === 'tr' ? cellsOf(parent).indexOf(this[nodeKey]) : -1;
  }
}
