// https://html.spec.whatwg.org/multipage/dom.html#the-document-object
import { clone, fail } from '../checked_mutation';
import { CustomEvent, Event } from '../event';
import { host } from '../host';
import { failed } from '../idl';
import { instanceOf, type Interface } from '../interfaces';
import { insert, moveTo, remove, setText } from '../mutation';
import { runReactions, watchers } from '../reactions';
import {
  attributeOf,
  COMMENT,
  createData,
  createElement,
  createFragment,
  createText,
  DOCTYPE,
  documentElementOf,
  type DocumentNode,
  elementById,
  findBelow,
  hasAttribute,
  HTML,
  retarget,
  sectionOf,
  seek,
  type Test,
  textOf,
  type TreeNode,
  words,
} from '../tree';
import { nodeArgument, nodeKey, wrap } from '../wrappers';

const collections = () => require<typeof import('./collections')>('./collections');
const parseInert = (text: string) => require<typeof import('../markup')>('../markup').parseInert(text);

const listBelow = (document: TreeNode, tag: string) =>
  collections().elementsBelow(document, tag, (node) => node.tag === tag, 'ofElements');

const isLink = (node: TreeNode) => (node.tag === 'a' || node.tag === 'area') && hasAttribute(node, 'href');

const titleOf = (document: TreeNode) => findBelow(document, (node) => node.tag === 'title');

function makeElement(method: string, document: DocumentNode, name: string, namespace: string | null): TreeNode {
  if (!/^(?:[a-zA-Z][^\s/>\0]*|[:_\u0080-\uffff][\w.:\u0080-\uffff-]*)$/.test(name)) {
    fail(failed(method, 'Document'), 'InvalidCharacter', `The tag name provided ('${name}') is not a valid name.`);
  }
  return (namespace === HTML && watchers.createCustom?.(document, name)) || createElement(document, name, namespace);
}

const shownBy = ({ browsing }: DocumentNode) => browsing ?? host.refuse('writing to a document that has no window');

export class DocumentMembers {
  declare [nodeKey]: DocumentNode;

  static construct = () => host.refuse('new Document()');

  get URL() {
    return this[nodeKey].url;
  }

  get documentURI() {
    return this[nodeKey].url;
  }

  get location() {
    return (this[nodeKey].browsing?.window as { location: unknown } | undefined)?.location ?? null;
  }

  get referrer() {
    return '';
  }

  get compatMode() {
    return this[nodeKey].mode === 'quirks' ? 'BackCompat' : 'CSS1Compat';
  }

  get characterSet() {
    return require<typeof import('../../internal/charset')>('../../internal/charset').charset.name;
  }

  get contentType() {
    return 'text/html';
  }

  get readyState() {
    return this[nodeKey].readyState;
  }

  get currentScript() {
    return wrap(this[nodeKey].currentScript);
  }

  get defaultView() {
    return this[nodeKey].browsing?.window ?? null;
  }

  get hidden() {
    return !this[nodeKey].browsing || host.isHidden();
  }

  get visibilityState() {
    return this.hidden ? 'hidden' : 'visible';
  }

  get implementation() {
    return instanceOf('DOMImplementation', {});
  }

  get doctype() {
    return wrap(seek(this[nodeKey].first, 'next', (node) => node.type === DOCTYPE));
  }

  get documentElement() {
    return wrap(documentElementOf(this[nodeKey]));
  }

  get head() {
    return wrap(sectionOf(this[nodeKey], 'head'));
  }

  get body() {
    return wrap(sectionOf(this[nodeKey], 'body'));
  }

  set body(_) {
    host.refuse('setting Document.body');
  }

  get activeElement() {
    const document = this[nodeKey];
    return wrap(document.focused ? retarget(document.focused, document) : sectionOf(document, 'body'));
  }

  get title() {
    const title = titleOf(this[nodeKey]);
    return title ? words(textOf(title)).join(' ') : '';
  }

  set title(value) {
    const document = this[nodeKey];
    const head = sectionOf(document, 'head');
    if (head && !titleOf(document)) insert(createElement(document, 'title'), head);
    const title = titleOf(document);
    if (title) setText(title, `${value}`);
  }

  get forms() {
    return listBelow(this[nodeKey], 'form');
  }

  get images() {
    return listBelow(this[nodeKey], 'img');
  }

  get scripts() {
    return listBelow(this[nodeKey], 'script');
  }

  get links() {
    return collections().elementsBelow(this[nodeKey], 'links', isLink, 'ofAnything');
  }

  hasFocus() {
    return !this.hidden;
  }

  getElementById(id: unknown) {
    return wrap(elementById(this[nodeKey], `${id}`));
  }

  getElementsByName(name: unknown) {
    const text = `${name}`;
    const test: Test = (node) => attributeOf(node, 'name') === text;
    return collections().elementsBelow(this[nodeKey], `name ${text}`, test, 'ofAnything', 'NodeList');
  }

  createElement(name: unknown) {
    return wrap(makeElement('createElement', this[nodeKey], `${name}`.toLowerCase(), HTML));
  }

  createElementNS(namespace: unknown, qualified: unknown) {
    const [name, prefix = null] = `${qualified}`.split(':').reverse();
    const element = makeElement('createElementNS', this[nodeKey], name, namespace ? `${namespace}` : null);
    element.prefix = prefix;
    return wrap(element);
  }

  createTextNode(data: unknown) {
    return wrap(createText(this[nodeKey], `${data}`));
  }

  createComment(data: unknown) {
    return wrap(createData(this[nodeKey], COMMENT, `${data}`));
  }

  createDocumentFragment() {
    return wrap(createFragment(this[nodeKey]));
  }

  createEvent(kind: unknown) {
    const name = `${kind}`.toLowerCase().replace(/^html|s$/g, '');
    if (name === 'event' || name === 'customevent') return new (name === 'event' ? Event : CustomEvent)('');
    const type = ['UIEvent', 'MouseEvent', 'KeyboardEvent', 'FocusEvent'].find((each) => each.toLowerCase() === name);
    if (!type) return host.refuse(`Document.createEvent('${kind}')`);
    return require<typeof import('./events')>('./events').createEvent(type, '', {});
  }

  createTreeWalker(root: unknown, whatToShow = -1, filter: object | null = null) {
    const node = nodeArgument(failed('createTreeWalker', 'Document'), root);
    return require<typeof import('./tree_walker')>('./tree_walker').treeWalker(node, whatToShow >>> 0, filter);
  }

  importNode(source: unknown, isDeep = false) {
    const copy = clone(nodeArgument(failed('importNode', 'Document'), source), this[nodeKey], Boolean(isDeep));
    runReactions();
    return wrap(copy);
  }

  adoptNode(source: unknown) {
    const node = nodeArgument(failed('adoptNode', 'Document'), source);
    remove(node);
    moveTo(this[nodeKey], node);
    runReactions();
    return source;
  }

  open() {
    shownBy(this[nodeKey]).open();
    return this;
  }

  close() {
    shownBy(this[nodeKey]).close();
  }

  write(...texts: unknown[]) {
    shownBy(this[nodeKey]).write(texts.map(String).join(''));
  }

  writeln(...texts: unknown[]) {
    shownBy(this[nodeKey]).write(`${texts.map(String).join('')}\n`);
  }
}

export class ImplementationMembers {
  createHTMLDocument(title?: string) {
    const document = wrap(parseInert('<!doctype html>'));
    return title === undefined ? document : Object.assign(document, { title });
  }
}

export class ParserMembers {
  static construct = (target: Interface) => instanceOf(target, {});

  parseFromString(text: unknown, type: unknown) {
    return type === 'text/html' ? wrap(parseInert(`${text}`)) : host.refuse(`DOMParser for ${type}`);
  }
}
