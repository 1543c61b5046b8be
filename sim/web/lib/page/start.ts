// Loads the program into the top window.
import { addAttribute, insert } from '../dom/mutation';
import { createElement, createText, DOCTYPE, findBelow, shown, TreeNode } from '../dom/tree';
import { pageUrl, thisWindow } from '../internal/agent';
import { receiveInput } from '../internal/input';
import type { readProgram } from '../internal/resources';
import { Frame } from './frame';
import { ParserPace } from './pace';
import { Page } from './page';
import type { Rivals } from './rivals';
import { installWindow } from './window';

type Program = ReturnType<typeof readProgram>;

export function parseInto(page: Page, markup: string): void {
  const { PageParser } = require<typeof import('./parser')>('./parser');
  require<typeof import('./downloads')>('./downloads').preload(page, markup);
  (page.parser = new PageParser(page, markup)).parse();
}

/** Adds `html`, `head` and `body`, and gives the last. */
export function addSkeleton({ document }: Page): TreeNode {
  const [html, head, body] = ['html', 'head', 'body'].map((tag) => createElement(document, tag));
  insert(head, html);
  insert(body, html);
  insert(html, document);
  return body;
}

/** A script runs as the only content of a page's body. That needs no parser, unless it writes. */
function runAlone(page: Page, { text, kind }: Program): void {
  const { document } = page;
  if (kind === 'classic' && /\bdocument\s*\.\s*write/.test(text) && !/<\/script|<!--/i.test(text)) {
    return parseInto(page, `<!doctype html><body><script>${text}</script>`);
  }
  const pace = new ParserPace(page);
  pace.begin();
  insert(new TreeNode(DOCTYPE, document, 'html'), document);
  const script = createElement(document, 'script');
  script.isBeingParsed = true;
  if (kind === 'module') addAttribute(script, { name: 'type', value: 'module' });
  insert(createText(document, text), script);
  insert(script, addSkeleton(page));
  script.isBeingParsed = script.isAsyncByDefault = false;
  require<typeof import('./scripts')>('./scripts').prepareScript(script, { line: 1, column: 1 })?.run();
  pace.scriptHasRun(true);
  if (pace.isOverdue) pace.giveWay(() => pace.finish());
  else pace.finish();
}

function targetOf({ document }: Page, selector: string): Rivals {
  const { compileSelector } = require<typeof import('../dom/selectors')>('../dom/selectors');
  const reject = (flaw: string) => binding('realm').refuse(`world.input clicks "${selector}", which ${flaw}`);
  let test;
  try {
    test = compileSelector('', selector, document);
  } catch {
    return reject('is not a valid selector');
  }
  const target = findBelow(document, test) ?? reject('matches nothing in the page');
  [document.pointedAt, document.doubtPointing] = [target, undefined];
  if (require<typeof import('../dom/focus')>('../dom/focus').isInert(target))
    reject('is inert, or behind a modal dialog');
  if (require<typeof import('../dom/cascade')>('../dom/cascade').isHidden(target)) reject('is hidden');
  const { hitIn, letsClicksThrough } = require<typeof import('./hit_test')>('./hit_test');
  const { isUnderOverlay, takerOf } = require<typeof import('./overlays')>('./overlays');
  if (letsClicksThrough(target)) reject('has pointer-events: none');
  if (isUnderOverlay(target)) reject('is under an element that covers the page');
  const rivals = hitIn(takerOf(target, selector), selector);
  [document.pointedAt, document.doubtPointing] = [rivals.hit, rivals.doubt];
  return rivals;
}

export function startPage(program: Program): void {
  const frame = new Frame(thisWindow);
  const page = new Page(frame, pageUrl, program.name);
  shown.document = page.document;
  installWindow(frame);
  receiveInput((selector, gesture) => {
    const pointer = require<typeof import('./pointer')>('./pointer');
    if (gesture === 'press') pointer.press(targetOf(page, selector));
    else pointer.release();
  });
  if (program.kind === 'html') parseInto(page, program.text);
  else runAlone(page, program);
}
