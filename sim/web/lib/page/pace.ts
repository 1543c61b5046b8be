// When Chrome's parser gives way to other tasks [html_document_parser.cc].
import { describeNext } from '../internal/tracing';
import type { Page } from './page';

const budgetMs = 10;
/** After so many, a task's first script no longer counts against the budget. */
const eagerYields = 7;

export class ParserPace {
  isOverdue = false;
  #yields = 0;
  #hasWaited = false;
  #isSpent?: (isHarmless: boolean) => boolean;

  constructor(private readonly page: Page) {}

  /** At the start of each task that parses. */
  begin(): void {
    this.isOverdue = false;
    this.#isSpent = this.#yields < eagerYields ? this.page.frame.startBudget(budgetMs) : undefined;
  }

  /** `isLast`: the parser would give way on the spot, and never again. */
  scriptHasRun(isLast: boolean): void {
    if (this.#isSpent) this.isOverdue ||= this.#isSpent(isLast);
    else this.#isSpent = this.page.frame.startBudget(budgetMs);
  }

  giveWay(parse: () => void): void {
    this.#yields++;
    this.#queue(parse);
  }

  resumeLater(parse: () => void): void {
    this.#hasWaited = true;
    this.#queue(parse);
  }

  /** A parser that has had to wait for a script ends in a task of its own. */
  finish(): void {
    if (this.#hasWaited) this.#queue(() => this.page.finishParsing());
    else this.page.finishParsing();
  }

  #queue(parse: () => void): void {
    describeNext?.('parse HTML');
    this.page.queueTask(parse);
  }
}
