// What the tree tells the page that shows it. The page implements these; the tree knows nothing of loading.
import type { TreeNode } from './tree';

/** What one kind of element does as the tree changes. */
export interface ElementSteps {
  /** Called once the whole insertion is over, so it may run scripts. */
  connected?(element: TreeNode): void;
  disconnected?(element: TreeNode): void;
  attributeChanged?(element: TreeNode, name: string, old: string | null, value: string | null): void;
  childrenChanged?(element: TreeNode): void;
  /** The parser has reached its end tag. */
  parsed?(element: TreeNode): void;
  listened?(element: TreeNode, type: string): void;
}

export interface Browsing {
  readonly window: object;
  stepsOf(element: TreeNode): ElementSteps | undefined;
  /** Something has changed in that place. `changed` has the nodes that came, went or look different, if known. */
  invalidate(place: TreeNode, changed: TreeNode[]): void;
  /** The document has gained its first element with this id, or lost its last. */
  idChanged(id: string, exists: boolean): void;
  /** An element that is exposed by this name has come or gone. */
  nameChanged(name: string): void;
  /** An `on...` attribute was set or removed. */
  handlerChanged(element: TreeNode, type: string, source: string | null): void;
  listenerAdded(target: TreeNode, type: string): void;
  /** A style sheet or a style attribute has this text. */
  styled(css: string): void;
  queueTask(run: () => void, source: 'domManipulation'): void;
  /** In the next frame, before its animation frame callbacks. */
  atFrameStart(run: () => void): void;
  /** An element with `autofocus` was inserted. */
  offerFocus(element: TreeNode): void;
  /** The focused element may have become hidden or disabled. */
  checkFocus(): void;
  /** Without layout it moves nothing, so only a listener could tell. */
  scroll(): object;
  open(): void;
  write(markup: string): void;
  close(): void;
  isLoading(element: TreeNode): boolean;
  followLink(url: string): void;
  /** The window of an iframe in this document. */
  windowOf(iframe: TreeNode): object | null;
}
