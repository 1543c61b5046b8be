// Where each interface's modelled members are. A file is loaded when one of its interfaces is first needed.
import type { Members } from './interfaces';

const attributes = () => require<typeof import('./interfaces/attributes')>('./interfaces/attributes');
const canvas = () => require<typeof import('./canvas')>('./canvas');
const characterData = () => require<typeof import('./interfaces/character_data')>('./interfaces/character_data');
const collections = () => require<typeof import('./interfaces/collections')>('./interfaces/collections');
const controls = () => require<typeof import('./interfaces/controls')>('./interfaces/controls');
const customElementRegistry = () =>
  require<typeof import('./interfaces/custom_element_registry')>('./interfaces/custom_element_registry');
const dialog = () => require<typeof import('./dialog')>('./dialog');
const document = () => require<typeof import('./interfaces/document')>('./interfaces/document');
const element = () => require<typeof import('./interfaces/element')>('./interfaces/element');
const elements = () => require<typeof import('./interfaces/elements')>('./interfaces/elements');
const events = () => require<typeof import('./interfaces/events')>('./interfaces/events');
const form = () => require<typeof import('./interfaces/form')>('./interfaces/form');
const fragment = () => require<typeof import('./interfaces/fragment')>('./interfaces/fragment');
const htmlElement = () => require<typeof import('./interfaces/html_element')>('./interfaces/html_element');
const mixins = () => require<typeof import('./interfaces/mixins')>('./interfaces/mixins');
const mutationObserver = () =>
  require<typeof import('./interfaces/mutation_observer')>('./interfaces/mutation_observer');
const node = () => require<typeof import('./interfaces/node')>('./interfaces/node');
const select = () => require<typeof import('./interfaces/select')>('./interfaces/select');
const style = () => require<typeof import('./interfaces/style')>('./interfaces/style');
const table = () => require<typeof import('./interfaces/table')>('./interfaces/table');
const tokenList = () => require<typeof import('./interfaces/token_list')>('./interfaces/token_list');
const treeWalker = () => require<typeof import('./interfaces/tree_walker')>('./interfaces/tree_walker');

const ofNodes: Record<string, (() => Members[]) | undefined> = {
  Node: () => [node().NodeMembers],
  CharacterData: () => [characterData().CharacterDataMembers, mixins().ChildNode],
  Text: () => [characterData().TextMembers],
  Comment: () => [characterData().CommentMembers],
  DocumentType: () => [characterData().DocumentTypeMembers, mixins().ChildNode],
  DocumentFragment: () => [mixins().ParentNode, fragment().FragmentMembers],
  ShadowRoot: () => [mixins().WithInnerHtml, fragment().ShadowRootMembers],
  Document: () => [mixins().ParentNode, mixins().Searchable, document().DocumentMembers],
  DOMImplementation: () => [document().ImplementationMembers],
  DOMParser: () => [document().ParserMembers],
  Element: () => [
    mixins().ParentNode,
    mixins().ChildNode,
    mixins().Searchable,
    mixins().WithInnerHtml,
    element().ElementMembers,
    attributes().WithAttributes,
  ],
  Attr: () => [attributes().AttrMembers],
  NamedNodeMap: () => [attributes().AttributeMapMembers],
  HTMLElement: () => [htmlElement().HtmlOrSvgElement, htmlElement().HtmlElementMembers],
  SVGElement: () => [htmlElement().HtmlOrSvgElement],
  NodeList: () => [collections().NodeListMembers],
  HTMLCollection: () => [collections().CollectionMembers],
  DOMTokenList: () => [tokenList().TokenListMembers],
  CSSStyleDeclaration: () => [style().StyleMembers],
  TreeWalker: () => [treeWalker().TreeWalkerMembers],
  MutationObserver: () => [mutationObserver().ObserverMembers],
  MutationRecord: () => [mutationObserver().RecordMembers],
  CustomElementRegistry: () => [customElementRegistry().RegistryMembers],
  HTMLAnchorElement: () => [elements().AnchorMembers],
  HTMLBodyElement: () => [elements().BodyMembers],
  HTMLCanvasElement: () => [canvas().CanvasMembers],
  HTMLImageElement: () => [elements().ImageMembers],
  HTMLIFrameElement: () => [elements().IframeMembers],
  HTMLScriptElement: () => [elements().ScriptMembers],
  HTMLSlotElement: () => [elements().SlotMembers],
  HTMLTemplateElement: () => [elements().TemplateMembers],
  HTMLProgressElement: () => [elements().ProgressMembers],
  HTMLDialogElement: () => [dialog().DialogMembers],
  HTMLTableElement: () => [table().WithRows, table().TableMembers],
  HTMLTableSectionElement: () => [table().WithRows],
  HTMLTableRowElement: () => [table().RowMembers],
  HTMLTableCellElement: () => [table().CellMembers],
  HTMLFormElement: () => [form().FormMembers],
  HTMLLabelElement: () => [form().LabelMembers],
  HTMLButtonElement: () => [controls().Control],
  HTMLFieldSetElement: () => [controls().Control],
  HTMLOutputElement: () => [controls().Control, controls().OutputMembers],
  HTMLInputElement: () => [controls().Control, controls().TextControl, controls().InputMembers],
  HTMLTextAreaElement: () => [controls().Control, controls().TextControl, controls().TextAreaMembers],
  HTMLSelectElement: () => [controls().Control, select().SelectMembers],
  HTMLOptionsCollection: () => [select().OptionListMembers],
  HTMLOptionElement: () => [select().OptionMembers],
  RadioNodeList: () => [form().RadioListMembers],
};

export const membersOf = (name: string): Members[] =>
  name.endsWith('Event') ? [events().eventMembers(name)] : (ofNodes[name]?.() ?? []);
