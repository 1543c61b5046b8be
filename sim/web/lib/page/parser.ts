// Feeds a page's markup to the HTML parser, which stops at each script:
// https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
import { host } from '../dom/host';
import { type HtmlParser, pageParser } from '../dom/markup';
import { watchers } from '../dom/reactions';
import { createElement, HTML, sectionOf, type TreeNode } from '../dom/tree';
import { ParserPace } from './pace';
import type { Awaited, Page, PendingScript } from './page';
import { prepareScript } from './scripts';

/** Markup that is waiting to be parsed. */
interface Input {
  text: string;
  offset: number;
}

/** Chrome flattens what is deeper. */
const deepestNesting = 512;
const scriptEnd = /<\/script(?:[\s/][^>]*)?>/gi;
const lineCount = (text: string) => text.split('\n').length - 1;

export class PageParser {
  readonly #parser: HtmlParser;
  readonly #source: Input;
  readonly #pace: ParserPace;
  /** What `document.write` has added and a script has held up. It comes before the rest of the source. */
  readonly #written: Input[] = [];
  #writtenLines = 0;
  #ended?: TreeNode;
  #blocking?: PendingScript;
  #scriptDepth = 0;
  /** From `document.open()` to `close()`: all its input is written. */
  isOpen = false;

  constructor(
    private readonly page: Page,
    markup: string,
  ) {
    this.#source = { text: markup.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), offset: 0 };
    this.#pace = new ParserPace(page);
    this.#parser = pageParser(
      page.document,
      (name, namespace) => this.#make(name, namespace),
      (script) => (this.#ended = script),
    );
  }

  /** Of the tokenizer in the source, from 0. */
  get #line(): number {
    return this.#parser.tokenizer.preprocessor.line - 1 - this.#writtenLines;
  }

  #make(name: string, namespace: string): TreeNode {
    const { document, frame } = this.page;
    if (name === 'script' && namespace !== HTML) host.refuse('a script inside <svg>');
    if (this.#parser.openElements.stackTop >= deepestNesting) host.refuse(`markup over ${deepestNesting} levels deep`);
    const isInTemplate = this.#parser.openElements.tmplCount > 0;
    const mayBeCustom = watchers.createCustom && namespace === HTML && name.includes('-') && !isInTemplate;
    if (mayBeCustom) frame.checkpoint();
    const custom = mayBeCustom && watchers.createCustom?.(document, name);
    const element = custom || createElement(isInTemplate ? document.forTemplates : document, name, namespace);
    element.isBeingParsed = true;
    element.isAsyncByDefault = false;
    element.line = this.#line;
    return element;
  }

  /** Gives the tokenizer no more than reaches to a script's end, so that the script can write what comes next. */
  #feed(input: Input): void {
    const { text, offset } = input;
    scriptEnd.lastIndex = offset;
    const match = scriptEnd.exec(text);
    const isSource = input === this.#source;
    // An impatient parser goes tag by tag, to stop where the body begins.
    const tagEnd = isSource && this.#pace.isOverdue ? text.indexOf('>', offset) + 1 : 0;
    input.offset = tagEnd || (match ? scriptEnd.lastIndex : text.length);
    const chunk = text.slice(offset, input.offset);
    if (!isSource) this.#writtenLines += lineCount(chunk);
    this.#parser.tokenizer.write(chunk, false);
    const script = this.#ended;
    this.#ended = undefined;
    if (!script) return;
    const start = isSource && match ? match.index - (script.first?.data.length ?? 0) : 0;
    const column = start - (start > 0 ? text.lastIndexOf('\n', start - 1) + 1 : 0);
    this.#reachScript(script, column);
  }

  #reachScript(script: TreeNode, column: number): void {
    this.page.frame.checkpoint();
    script.isBeingParsed = false;
    const pending = prepareScript(script, { line: script.line + 1, column: column + 1 });
    if (!pending) return;
    const isInline = !script.attributes.some(({ name }) => name === 'src');
    if (isInline && this.hasInsertionPoint) this.#run(pending);
    else if (this.isOpen) host.refuse('writing an external script after document.open()');
    else this.#blocking = pending;
  }

  #run(script: PendingScript): void {
    this.#scriptDepth++;
    script.run();
    this.#scriptDepth--;
  }

  get hasInsertionPoint(): boolean {
    return this.isOpen || this.#scriptDepth > 0;
  }

  close(): void {
    if (!this.isOpen) return;
    if (this.#scriptDepth > 0) host.refuse('document.close() in a script that was written');
    this.isOpen = false;
    this.parse();
  }

  write(text: string): void {
    const input = { text, offset: 0 };
    while (!this.#blocking && input.offset < text.length) this.#feed(input);
    if (input.offset < text.length) this.#heldUp.push(input);
    else this.#parser.tokenizer.flushCharacters();
  }

  /** Written by the running script, and not yet parsed. */
  #heldUp: Input[] = [];

  /** Runs the script that the parser has stopped at, or gives what it must wait for. */
  #runBlocking(): Awaited | undefined {
    const script = this.#blocking as PendingScript;
    const awaited = this.page.pendingSheet ?? script.source;
    if (!awaited.isReady) return awaited;
    this.#blocking = undefined;
    this.#run(script);
    this.#written.unshift(...this.#heldUp.splice(0));
    scriptEnd.lastIndex = this.#source.offset;
    const isLast = this.#written.length === 0 && !scriptEnd.exec(this.#source.text);
    this.#pace.scriptHasRun(isLast && !!sectionOf(this.page.document, 'body'));
  }

  #resume(): void {
    for (let awaited; this.#blocking;) {
      if ((awaited = this.#runBlocking())) return awaited.whenReady(() => this.#resume());
    }
    this.#pace.resumeLater(() => this.parse());
  }

  /** One task's worth of parsing. */
  parse(): void {
    const { page } = this;
    this.#pace.begin();
    while (!page.isGone) {
      if (this.#blocking) {
        const awaited = this.#runBlocking();
        if (awaited) return awaited.whenReady(() => this.#resume());
        continue;
      }
      const input = this.#written[0] ?? this.#source;
      if (this.#pace.isOverdue && sectionOf(page.document, 'body')) return this.#pace.giveWay(() => this.parse());
      if (input.offset < input.text.length) this.#feed(input);
      else if (!this.#written.shift()) return this.#finish();
    }
  }

  #finish(): void {
    const sheet = this.page.sheets.find((each) => each.isInBody && !each.isReady);
    if (sheet) return sheet.whenReady(() => this.#resume());
    this.#parser.tokenizer.write('', true);
    this.#pace.finish();
  }
}
