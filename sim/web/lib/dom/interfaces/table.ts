// https://html.spec.whatwg.org/multipage/tables.html
import { fail } from '../checked_mutation';
import { failed } from '../idl';
import { detach, insert } from '../mutation';
import { childrenOf, closest, createElement, type TreeNode } from '../tree';
import { nodeKey, wrap, Wrapper } from '../wrappers';
import { liveItems, listOf } from './collections';

const childrenNamed = (parent: TreeNode, ...tags: string[]) =>
  childrenOf(parent).filter(({ tag }) => tags.includes(tag));
const cellsOf = (row: TreeNode) => childrenNamed(row, 'td', 'th');

function rowsOf(parent: TreeNode): TreeNode[] {
  const sections = [['thead'], ['tbody', 'tr'], ['tfoot']].flatMap((tags) => childrenNamed(parent, ...tags));
  return sections.flatMap((node) => (node.tag === 'tr' ? [node] : childrenNamed(node, 'tr')));
}

function live(list: () => TreeNode[]): object {
  let rest: TreeNode[] = [];
  const after = (node?: TreeNode) => (node ? rest : (rest = list().reverse())).pop() ?? null;
  return listOf('HTMLCollection', liveItems(after));
}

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
    return live(() => rowsOf(this[nodeKey]));
  }

  insertRow(index = -1) {
    const parent = this[nodeKey];
    const rows = rowsOf(parent);
    const next = rows[checkedIndex('insertRow', this, index, rows.length)];
    const body = () =>
      parent.tag === 'table' ? (childrenNamed(parent, 'tbody').at(-1) ?? add('tbody', parent)) : parent;
    return wrap(add('tr', (next ?? rows.at(-1))?.parent ?? body(), next));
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
    return live(() => childrenNamed(this[nodeKey], 'tbody'));
  }
}

export class RowMembers extends Wrapper {
  get cells() {
    return live(() => cellsOf(this[nodeKey]));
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
