import { fail } from '../checked_mutation';
import { failed } from '../idl';
import type { Interface } from '../interfaces';
import { insert, setData } from '../mutation';
import { COMMENT, createData, createText, seek, shown, TEXT, type TreeNode } from '../tree';
import { nodeKey, wrap, wrapAs, Wrapper } from '../wrappers';

function checkedOffset(method: string, { data }: TreeNode, given: number): number {
  const offset = given >>> 0;
  if (offset <= data.length) return offset;
  const message = `The offset ${offset} is greater than the node's length (${data.length}).`;
  return fail(failed(method, 'CharacterData'), 'IndexSize', message);
}

function spliceData(method: string, node: TreeNode, offset: number, count: number, text: unknown): void {
  const start = checkedOffset(method, node, offset);
  setData(node, `${node.data.slice(0, start)}${text}${node.data.slice(start + (count >>> 0))}`);
}

export class CharacterDataMembers extends Wrapper {
  get data() {
    return this[nodeKey].data;
  }

  set data(value) {
    setData(this[nodeKey], value === null ? '' : `${value}`);
  }

  get length() {
    return this[nodeKey].data.length;
  }

  substringData(offset: number, count: number) {
    return this[nodeKey].data.slice(checkedOffset('substringData', this[nodeKey], offset)).slice(0, count >>> 0);
  }

  appendData(text: unknown) {
    setData(this[nodeKey], `${this[nodeKey].data}${text}`);
  }

  insertData(offset: number, text: unknown) {
    spliceData('insertData', this[nodeKey], offset, 0, text);
  }

  deleteData(offset: number, count: number) {
    spliceData('deleteData', this[nodeKey], offset, count, '');
  }

  replaceData(offset: number, count: number, text: unknown) {
    spliceData('replaceData', this[nodeKey], offset, count, text);
  }
}

const constructorFor =
  (type: number) =>
  (target: Interface, [data = '']: unknown[]) =>
    wrapAs(createData(shown.document, type, `${data}`), target.prototype);

export class TextMembers extends Wrapper {
  static construct = constructorFor(TEXT);

  get wholeText() {
    let text = '';
    let node = seek(this[nodeKey], 'previous', (each) => each.previous?.type !== TEXT);
    for (; node?.type === TEXT; node = node.next) text += node.data;
    return text;
  }

  splitText(offset: number) {
    const node = this[nodeKey];
    const at = offset >>> 0;
    if (at > node.data.length)
      fail(failed('splitText', 'Text'), 'IndexSize', `The offset ${at} is larger than the Text node's length.`);
    const rest = createText(node.document, node.data.slice(at));
    setData(node, node.data.slice(0, at));
    if (node.parent) insert(rest, node.parent, node.next);
    return wrap(rest);
  }
}

export class CommentMembers {
  static construct = constructorFor(COMMENT);
}

export class DocumentTypeMembers extends Wrapper {
  get name() {
    return this[nodeKey].name;
  }
}
