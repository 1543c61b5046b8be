// The page is built from these alone. None of them parses HTML, so a program's text stays text.

export type Child = Node | string | false | undefined;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** As `fill`, but a focus inside the panel falls to the panel, and not back to the top of the page. */
export function refill(panel: HTMLElement, ...children: Child[]): void {
  if (panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
  fill(panel, ...children);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: Child[]) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

export function button(className: string, title: string, onClick: () => void, ...children: Child[]) {
  const made = element('button', className, ...children);
  made.title = title;
  made.addEventListener('click', onClick);
  return made;
}

export const byId = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;

export function markCurrent(target: Element, isCurrent: boolean): void {
  target.ariaCurrent = isCurrent ? 'true' : null;
}

/** Text in which `backticks` mark code. It is for the page's own wording, never for a program's. */
export const prose = (text: string): Child[] =>
  text.split('`').map((part, index) => (index % 2 ? element('code', '', part) : part));
