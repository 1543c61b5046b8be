// Joins parse5 to the tree.
import { Parser, serialize, serializeOuter, type Token, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { charge, rates } from '../internal/work';
import { addAttribute, insert, moveTo, remove, stepsOf } from './mutation';
import { watchers } from './reactions';
import {
  allBelow,
  childrenOf,
  COMMENT,
  createData,
  createElement,
  createFragment,
  createText,
  DOCTYPE,
  DocumentNode,
  hasAttribute,
  isElement,
  localNameOf,
  qualifiedName,
  seenAttributes,
  TEXT,
  TreeNode,
} from './tree';

type Nodes = TreeAdapterTypeMap<
  TreeNode,
  TreeNode,
  TreeNode,
  TreeNode,
  TreeNode,
  TreeNode,
  TreeNode,
  TreeNode,
  TreeNode,
  TreeNode
>;
type Adapter = TreeAdapter<Nodes>;
export type HtmlParser = Parser<Nodes>;

function addAttributes(element: TreeNode, attributes: Token.Attribute[]): void {
  for (const { name, value, prefix, namespace } of attributes) {
    if (!hasAttribute(element, name))
      addAttribute(element, { name: prefix ? `${prefix}:${name}` : name, value, namespace });
  }
}

function insertText(parent: TreeNode, text: string, next: TreeNode | null = null): void {
  const previous = next ? next.previous : parent.last;
  if (previous?.type === TEXT) previous.data += text;
  else insert(createText(parent.document, text), parent, next);
}

/** `make` gives each element, still without attributes. */
function adapterFor(document: DocumentNode, make: (name: string, namespace: string) => TreeNode): Adapter {
  return {
    createDocument: () => document,
    createDocumentFragment: () => createFragment(document),
    createCommentNode: (data) => createData(document, COMMENT, data),
    createTextNode: (data) => createText(document, data),
    createElement(name, namespace, attributes) {
      const element = make(name, namespace);
      addAttributes(element, attributes);
      return element;
    },
    adoptAttributes: addAttributes,
    appendChild: (parent, node) => insert(node, parent),
    insertBefore: (parent, node, next) => insert(node, parent, next),
    detachNode: (node) => remove(node),
    insertText: (parent, text) => insertText(parent, text),
    insertTextBefore: insertText,
    onItemPop(element) {
      if (!element.isBeingParsed || element.tag === 'script') return;
      element.isBeingParsed = false;
      stepsOf(element)?.parsed?.(element);
    },
    setTemplateContent() {},
    getTemplateContent: (template) => template.content as TreeNode,
    setDocumentType: (_, name) => insert(new TreeNode(DOCTYPE, document, name), document),
    setDocumentMode: (_, mode) => void (document.mode = mode),
    getDocumentMode: () => document.mode as ReturnType<Adapter['getDocumentMode']>,
    getFirstChild: (node) => node.first,
    getChildNodes: childrenOf,
    getParentNode: (node) => node.parent,
    getAttrList: (element) =>
      seenAttributes(element).map((each) => ({ ...each, name: localNameOf(each), prefix: each.name.split(':')[0] })),
    getTagName: qualifiedName,
    getNamespaceURI: (element) => element.namespace as ReturnType<Adapter['getNamespaceURI']>,
    getTextNodeContent: (node) => node.data,
    getCommentNodeContent: (node) => node.data,
    getDocumentTypeNodeName: (node) => node.name,
    getDocumentTypeNodePublicId: () => '',
    getDocumentTypeNodeSystemId: () => '',
    isTextNode: (node): node is TreeNode => node.type === TEXT,
    isCommentNode: (node): node is TreeNode => node.type === COMMENT,
    isDocumentTypeNode: (node): node is TreeNode => node.type === DOCTYPE,
    isElementNode: (node): node is TreeNode => isElement(node),
    setNodeSourceCodeLocation() {},
    getNodeSourceCodeLocation: () => null,
    updateNodeSourceCodeLocation() {},
  };
}

/** Builds in a document that no window shows, and its scripts never run. */
function inertAdapter(document: DocumentNode): Adapter {
  return adapterFor(document, (name, namespace) => {
    const element = createElement(document, name, namespace);
    element.isSpent = true;
    return element;
  });
}

export function parseInert(markup: string, scriptingEnabled = false): DocumentNode {
  const document = new DocumentNode();
  Parser.parse(markup, { treeAdapter: inertAdapter(document), scriptingEnabled });
  return document;
}

/** https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments */
export function parseFragment(markup: string, context: TreeNode): TreeNode {
  const parser = Parser.getFragmentParser(context, { treeAdapter: inertAdapter(context.document.forTemplates) });
  parser.tokenizer.write(markup, true);
  const fragment = parser.getFragment();
  if (!watchers.mayUpgrade || context.tag === 'template') return fragment;
  // The new elements' reactions come before those of the elements that they replace.
  moveTo(context.document, fragment);
  allBelow(fragment, isElement).forEach(watchers.mayUpgrade);
  return fragment;
}

/** A parser that is fed by the page, and hands it each script at its end tag. */
export function pageParser(
  document: DocumentNode,
  make: Parameters<typeof adapterFor>[1],
  onScript: (script: TreeNode) => void,
): HtmlParser {
  return new Parser({ treeAdapter: adapterFor(document, make) }, document, null, onScript);
}

export function markupOf(node: TreeNode, isOuter: boolean): string {
  const treeAdapter = inertAdapter(node.document);
  const markup = (isOuter ? serializeOuter : serialize)(node, { treeAdapter });
  charge(markup.length * rates.markupCharacter);
  return markup;
}
