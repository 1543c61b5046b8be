// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps. Soft wraps add nothing, so it needs
// styles but no layout.
import { cascade, inherited, isInvisible, isLeftOut } from './cascade';
import { host } from './host';
import { childrenOf, isElement, lineOf, seek, TEXT, textOf, type TreeNode } from './tree';

const displayOfTag: [RegExp, string][] = [
  [/^(?:td|th)$/, 'table-cell'],
  [/^tr$/, 'table-row'],
  [/^t(?:head|body|foot)$/, 'table-row-group'],
  [/^(?:button|input|textarea|img|progress|meter|canvas|iframe|video)$/, 'inline-block'],
  [/^(?:html|body|div|p|h[1-6]|[uod]l|li|d[dt]|pre|hr|form|fieldset|legend|table|caption|center|blockquote)$/, 'block'],
  [
    /^(?:address|article|aside|details|dialog|figcaption|figure|footer|header|hgroup|main|menu|nav|search|section|summary)$/,
    'block',
  ],
];
const replaced = /^(?:input|textarea|img|progress|meter|canvas|iframe|video|audio)$/;

class TextCollector {
  text = '';
  readonly #lookUp = cascade(/display|visibility|white-space|text-transform|float|position/i);
  #isInside = false;
  #isAtLineStart = true;
  /** A collapsed space, which counts only if something follows on its line. Empty if it is not to be collected. */
  #space?: string;
  #breaks = 0;

  constructor(private readonly target: TreeNode) {}

  collect(): string {
    const line = lineOf(this.target).filter(isElement);
    if (line.some((node) => isLeftOut(this.#lookUp, node, true))) return textOf(this.target);
    // Whether the spaces at its ends count depends on the rest of their line.
    this.#visit(line.find((node) => this.#displayOf(node) !== 'inline') ?? this.target);
    return this.text;
  }

  #displayOf(element: TreeNode): string {
    const lookUp = this.#lookUp;
    const isItem = element.parent && /flex|grid/.test(lookUp(element.parent, 'display') ?? '');
    if (isItem || /left|right|absolute|fixed/.test(`${lookUp(element, 'float')} ${lookUp(element, 'position')}`))
      return 'block';
    return lookUp(element, 'display') ?? displayOfTag.find(([tags]) => tags.test(element.tag))?.[1] ?? 'inline';
  }

  #emit(text: string): void {
    if (!text) return;
    this.text += (this.text && '\n'.repeat(this.#breaks)) + text;
    this.#breaks = 0;
  }

  #addToLine(text: string): void {
    this.#emit((this.#space ?? '') + text);
    this.#space = undefined;
    this.#isAtLineStart = false;
  }

  #endLine(breaks: number): void {
    this.#space = undefined;
    this.#isAtLineStart = true;
    this.#breaks = Math.max(this.#breaks, breaks);
  }

  #visitText(data: string, parent: TreeNode): void {
    const isShown = this.#isInside && !isInvisible(this.#lookUp, parent);
    const spacing = inherited(this.#lookUp, parent, 'white-space', (node) => node.tag === 'pre' && 'pre') ?? '';
    const letters = inherited(this.#lookUp, parent, 'text-transform', (node) => node.tag === 'button' && 'none');
    if (letters === 'uppercase') data = data.toUpperCase();
    else if (letters === 'lowercase') data = data.toLowerCase();
    else if (letters === 'capitalize') data = data.replace(/(?<![\p{L}\d_'’])\p{L}/gu, (first) => first.toUpperCase());
    for (const [run] of data.matchAll(/[ \t\r]+|\n|[^ \t\r\n]+/g)) {
      if (run === '\n' && /^(?:pre|break)/.test(spacing)) {
        this.#endLine(0);
        if (isShown) this.#emit(run);
      } else if (/[^ \t\r\n]/.test(run) || /^(?:pre|pre-wrap|break-spaces)$/.test(spacing)) {
        this.#addToLine(isShown ? run : '');
      } else if (!this.#isAtLineStart) this.#space ??= isShown ? ' ' : '';
    }
  }

  #hasWords(node: TreeNode): boolean {
    if (isLeftOut(this.#lookUp, node) || replaced.test(node.tag)) return false;
    if (node.type === TEXT) return /[^ \t\r\n]/.test(node.data);
    return seek(node.first, 'next', (child) => this.#hasWords(child)) !== null;
  }

  /** Around the target, nothing beyond the nearest word on each side can matter. */
  #childrenToVisit(element: TreeNode): TreeNode[] {
    if (replaced.test(element.tag)) return [];
    const towardsTarget = !this.#isInside && seek(this.target, 'parent', (node) => node.parent === element);
    if (!towardsTarget) return childrenOf(element);
    const nearest = (link: 'previous' | 'next') => seek(towardsTarget[link], link, (node) => this.#hasWords(node));
    const end = nearest('next')?.next;
    const around = [];
    for (let node = nearest('previous') ?? element.first; node && node !== end; node = node.next) around.push(node);
    return around;
  }

  #visitChildren(element: TreeNode): void {
    if (element === this.target) this.#isInside = true;
    if (this.#isInside && (element.shadow || !element.tag || element.tag === 'select'))
      host.refuse(`HTMLElement.innerText of <${element.name}>`);
    for (const child of this.#childrenToVisit(element)) {
      if (isLeftOut(this.#lookUp, child)) continue;
      if (child.type === TEXT) this.#visitText(child.data, element);
      else if (isElement(child)) this.#visit(child);
    }
    if (element === this.target) this.#isInside = false;
  }

  #visit(element: TreeNode): void {
    const display = this.#displayOf(element);
    const isShown = this.#isInside && !isInvisible(this.#lookUp, element);
    if (element.tag === 'br') {
      this.#endLine(0);
      return this.#emit(isShown ? '\n' : '');
    }
    if (display === 'inline' || display === 'contents') return this.#visitChildren(element);
    const isAtomic = display.startsWith('inline');
    const breaks = !isShown || isAtomic || /^table-[rc]/.test(display) ? 0 : element.tag === 'p' ? 2 : 1;
    if (isAtomic) this.#addToLine('');
    this.#endLine(breaks);
    this.#visitChildren(element);
    this.#endLine(breaks);
    if (isAtomic) this.#addToLine('');
    const isFollowed = (node: TreeNode | null) => seek(node?.next ?? null, 'next', isElement) !== null;
    if (isShown && display === 'table-cell' && isFollowed(element)) this.#emit('\t');
    if (isShown && display === 'table-row' && (isFollowed(element) || isFollowed(element.parent))) this.#emit('\n');
  }
}

export const innerTextOf = (element: TreeNode): string =>
  element.isConnected && element.document.browsing ? new TextCollector(element).collect() : textOf(element);
