// A document in a window, from its first byte to `pageshow`: https://html.spec.whatwg.org/multipage/parsing.html#the-end
import { Event } from '../dom/event';
import { setHandler } from '../dom/event_handlers';
import { dispatchTrusted, hasListener } from '../dom/event_target';
import { host } from '../dom/host';
import type { Browsing, ElementSteps } from '../dom/steps';
import { DocumentNode, lineOf, type TreeNode } from '../dom/tree';
import type { TaskSource } from '../internal/tasks';
import type { Download } from './downloads';
import type { Frame } from './frame';
import type { PageParser } from './parser';
import { exposeName, nameElement } from './window';

const wrappers = () => require<typeof import('../dom/wrappers')>('../dom/wrappers');
const embedded = () => require<typeof import('./embedded')>('./embedded');
const focus = () => require<typeof import('./focus')>('./focus');
const iframes = () => require<typeof import('./iframes')>('./iframes');

const stepsByTag = new Map<string, () => ElementSteps>([
  ['script', () => require<typeof import('./scripts')>('./scripts').scriptSteps],
  ['iframe', () => iframes().iframeSteps],
  ['img', () => embedded().imageSteps],
  ['link', () => embedded().linkSteps],
  ['style', () => embedded().styleSteps],
  ['details', () => embedded().detailsSteps],
  ['meta', () => embedded().metaSteps],
  ...['audio', 'video', 'object', 'embed'].map((tag) => [tag, () => embedded().mediaSteps] as const),
]);

/** Chrome still fires these. */
const obsoleteEvents = /^DOM(?:FocusIn|FocusOut|Activate)$/;

/** Something that the page waits for, such as a script on its way. */
export class Awaited {
  isReady = false;
  #waiting: (() => void)[] = [];

  /** At once if it is ready. */
  whenReady(run: () => void): void {
    if (this.isReady) run();
    else this.#waiting.push(run);
  }

  markReady(): void {
    this.isReady = true;
    for (const run of this.#waiting.splice(0)) run();
  }
}

export interface PendingScript {
  source: Awaited;
  run(): void;
}

export class Page implements Browsing {
  readonly document = new DocumentNode();
  parser?: PageParser;
  /** Scripts that run when parsing is over, in order. */
  readonly deferred: PendingScript[] = [];
  /** Style sheets that scripts wait for. */
  readonly sheets: (Awaited & { isInBody: boolean })[] = [];
  /** Called between `load` and `pageshow`, and after `pageshow`. */
  owner?: { loaded(): void; shown(): void };
  /** What was fetched ahead of the parser, by URL, until an element takes it. */
  readonly preloaded = new Map<string, Download>();
  /** Inserted scripts with `async` set to false, which run in order. */
  readonly inOrder: PendingScript[] = [];
  historyState: unknown = null;
  #hasScrolled = false;
  #scrollEvent?: string;
  #hasMotion = false;
  #motionEvent?: string;
  /** Parsing is the first of the things that `load` waits for. */
  #loadDelays = 1;

  constructor(
    readonly frame: Frame,
    url: string,
    /** What stacks call its inline scripts. */
    readonly file: string,
  ) {
    Object.assign(this.document, { browsing: this, url, readyState: 'loading' });
    frame.page = this;
  }

  get window(): object {
    return this.frame.window;
  }

  get isGone(): boolean {
    return this.document.browsing !== this;
  }

  /** Dropped if the document has gone by then. */
  queueTask(run: () => void, source: TaskSource = 'networking'): void {
    this.frame.tasks.queueTask(source, () => this.isGone || run());
  }

  #fire(type: string, bubbles = false): void {
    if (this.document.wrapper || hasListener(this.window, type)) wrappers().fireAt(this.document, type, { bubbles });
  }

  #fireAtWindow(type: string, make: () => Event): void {
    if (hasListener(this.window, type)) dispatchTrusted(this.window, make(), wrappers().wrap(this.document));
  }

  #setReadyState(state: string): void {
    this.document.readyState = state;
    this.#fire('readystatechange');
  }

  finishParsing(): void {
    this.parser = undefined;
    this.#setReadyState('interactive');
    this.#runDeferred();
  }

  get pendingSheet(): Awaited | undefined {
    return this.sheets.find((sheet) => !sheet.isReady);
  }

  #runDeferred(): void {
    while (this.deferred.length > 0 && !this.isGone) {
      const awaited = this.pendingSheet ?? this.deferred[0].source;
      if (!awaited.isReady) return awaited.whenReady(() => this.#runDeferred());
      this.deferred.shift()?.run();
    }
    this.#fire('DOMContentLoaded', true);
    this.#endLoadDelay();
  }

  /** Holds `load` back until the function that it gives is called. That checks in a later task, unless told not to. */
  delayLoad(): (checksAtOnce?: boolean) => void {
    if (this.document.readyState === 'complete') return () => {};
    this.#loadDelays++;
    return (checksAtOnce) => {
      if (checksAtOnce || this.#loadDelays > 1) this.#endLoadDelay();
      else this.queueTask(() => this.#endLoadDelay());
    };
  }

  #endLoadDelay(): void {
    if (--this.#loadDelays > 0 || this.isGone) return;
    this.#setReadyState('complete');
    this.#fireAtWindow('load', () => new Event('load'));
    this.owner?.loaded();
    this.fireTransition('pageshow');
    this.owner?.shown();
  }

  fireTransition(type: 'pageshow' | 'pagehide'): void {
    this.#fireAtWindow(type, () => {
      const { createEvent } = require<typeof import('../dom/interfaces/events')>('../dom/interfaces/events');
      return createEvent('PageTransitionEvent', type, { bubbles: true, cancelable: true });
    });
  }

  stepsOf(element: TreeNode): ElementSteps | undefined {
    return stepsByTag.get(element.tag)?.();
  }

  invalidate(place: TreeNode, changed: TreeNode[]): void {
    if (!this.frame.invalidate() || changed.length === 0) return;
    const { mayBeDrawn } = require<typeof import('../dom/cascade')>('../dom/cascade');
    if (changed.some(mayBeDrawn) && lineOf(place).every(mayBeDrawn)) this.frame.noteChange();
  }

  idChanged(id: string, exists: boolean): void {
    nameElement(this.frame, id, exists);
  }

  nameChanged(name: string): void {
    exposeName(this.frame, name);
  }

  handlerChanged(element: TreeNode, type: string, source: string | null): void {
    const { wrap } = wrappers();
    if (!(`on${type}` in wrap(element)) && type !== 'focusin' && type !== 'focusout') return;
    const { handlersOf } = require<typeof import('../dom/interfaces')>('../dom/interfaces');
    const isWindows = element.tag === 'body' && handlersOf('HTMLBodyElement').includes(type);
    const compile = () => {
      const { compileHandler } = require<typeof import('./handlers')>('./handlers');
      return compileHandler(this, isWindows ? undefined : element, type, source ?? '', element.line);
    };
    setHandler(isWindows ? this.window : wrap(element), type, null, source === null ? undefined : compile);
  }

  listenerAdded(target: TreeNode, type: string): void {
    if (obsoleteEvents.test(type)) host.refuse(`the ${type} event`);
    if (/^scroll(?:end)?$/.test(type)) this.#scrollEvent ??= type;
    if (/^(?:animation|transition)/.test(type)) this.#motionEvent ??= type;
    this.#checkMotion();
    this.stepsOf(target)?.listened?.(target, type);
  }

  styled(css: string): void {
    this.#hasMotion ||= /(?:transition|animation)[\w-]*\s*:(?!\s*none)/.test(css);
    this.#checkMotion();
  }

  scroll(): object {
    this.#hasScrolled = true;
    this.#checkMotion();
    return { then: () => host.refuse('the end of a scroll') };
  }

  atFrameStart(run: () => void): void {
    this.frame.tasks.queueFrameStep(() => this.isGone || run());
  }

  offerFocus(element: TreeNode): void {
    focus().offerFocus(this, element);
  }

  checkFocus(): void {
    focus().checkFocus(this);
  }

  #checkMotion(): void {
    if (this.#hasScrolled && this.#scrollEvent) host.refuse(`the ${this.#scrollEvent} event`);
    if (this.#hasMotion && this.#motionEvent)
      host.refuse(`the ${this.#motionEvent} event of a CSS transition or animation`);
  }

  open(): void {
    if (this.parser?.hasInsertionPoint && !this.parser.isOpen) return;
    const hasLoaded = this.document.readyState === 'complete' && (this.owner || !this.frame.owner);
    if (!hasLoaded && !this.parser?.isOpen) host.refuse('document.open() or write() between parsing and load');
    this.#loadDelays = 1;
    this.parser = require<typeof import('./reopen')>('./reopen').reopen(this);
  }

  write(markup: string): void {
    if (!this.parser?.hasInsertionPoint) {
      // Chrome ignores it in an external script that does not hold up the parser.
      if (this.document.currentScript?.attributes.some(({ name }) => name === 'src')) return;
      this.open();
    }
    this.parser?.write(markup);
  }

  close(): void {
    this.parser?.close();
  }

  isLoading(element: TreeNode): boolean {
    return embedded().loadOf(element).isUnderway;
  }

  followLink(url: string): void {
    require<typeof import('./location')>('./location').followLink(this, url);
  }

  windowOf(iframe: TreeNode): object | null {
    return iframes().frameIn(iframe)?.window ?? null;
  }
}

export const pageOf = (node: TreeNode) => node.document.browsing as Page;
