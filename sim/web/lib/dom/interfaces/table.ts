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

const sectionsOf = (parent: TreeNode) =>
  [['thead'], ['tbody', 'tr'], ['tfoot']].flatMap((tags) => childrenNamed(parent, ...tags));

const rowsOf = (parent: TreeNode) =>
  sectionsOf(parent).flatMap((node) => (node.tag === 'tr' ? [node] : childrenNamed(node, 'tr')));

/** Where a row goes that is to be the last. */
function lastSectionOf(parent: TreeNode): TreeNode {
  if (parent.tag !== 'table') return parent;
  const isRow = ({ tag }: TreeNode) => tag === 'tr';
  const last = sectionsOf(parent).findLast((node) => isRow(node) || seek(node.last, 'previous', isRow));
  if (last) return isRow(last) ? parent : last;
  return childrenNamed(parent, 'tbody').at(-1) ?? add('tbody', parent);
}

const live = (list: (owner: TreeNode) => TreeNode[]) =>
  perNode((owner) => {
    let rest: TreeNode[] = [];
    const after = (node?: TreeNode) => (node ? rest : (rest = list(owner).reverse())).pop() ?? null;
    return listOf('HTMLCollection', liveItems(after, 'ofElements'));
  });

const rowListOf = live(rowsOf);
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
    const rows = index === -1 ? [] : rowsOf(parent);
    const next = rows[checkedIndex('insertRow', this, index, rows.length)];
    return wrap(add('tr', next?.parent ?? lastSectionOf(parent), next));
  }

  deleteRow(index: number) {
    removeAt('deleteRow', this, rowsOf(this[nodeKey]), index);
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
    return table ? rowsOf(table).indexOf(this[nodeKey]) : -1;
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
