// An element's inline style. A value that Chrome might write back in some other way is kept, but cannot be read.
import { ownProxy } from '../../internal/surface';
import { host } from '../host';
import { setAttribute } from '../mutation';
import css from '../surface/css.json';
import { attributeOf, hasAttribute, type TreeNode, words } from '../tree';
import { listOf, makeList } from './collections';
import { toDashed } from './dataset';
import { knownForm } from './style_values';

const cssNameOf = (key: string) => (key === 'cssFloat' ? 'float' : toDashed(key).replace(/^webkit-/, '-webkit-'));
const properties = new Set(words(css.properties).map(cssNameOf));
const lengths = new Set(words(css.lengths).map(cssNameOf));
const shorthands = new Set(words(css.shorthands).map(cssNameOf));
const important = /\s*!\s*important$/i;
const ownerKey = Symbol('owner');

const normalName = (name: unknown) => (`${name}`.startsWith('--') ? `${name}` : `${name}`.toLowerCase());

/** Undefined if Chrome would ignore it. */
function normalValue(element: TreeNode, name: string, value: string): string | undefined {
  if (name.startsWith('--')) return value;
  if (!properties.has(name) || /^(?:undefined|NaN)/.test(value)) return undefined;
  if (lengths.has(name) && /^-?[\d.]+$/.test(value)) {
    return Number(value) === 0 || element.document.mode === 'quirks' ? `${Number(value)}px` : undefined;
  }
  const inRgb = value.replace(/(?<![\w("'])#([\da-f]{6}|[\da-f]{3})\b/gi, (_, digits: string) => {
    const pairs = digits.length === 3 ? [...digits].map((digit) => digit + digit) : (digits.match(/../g) as string[]);
    return `rgb(${pairs.map((pair) => parseInt(pair, 16)).join(', ')})`;
  });
  return knownForm(name, inRgb) ?? inRgb;
}

function readable(name: string, value: string): string {
  const bare = value.replace(important, '');
  return name.startsWith('--') || knownForm(name, bare) === bare ? bare : host.refuse(`reading back ${name}: ${bare}`);
}

function parse(element: TreeNode, text = attributeOf(element, 'style') ?? ''): Map<string, string> {
  const declarations = new Map<string, string>();
  for (const [, given, raw] of text.matchAll(/([\w-]+)\s*:((?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+)/g)) {
    const value = normalValue(element, normalName(given), raw.trim());
    if (value) declarations.set(normalName(given), value);
  }
  return declarations;
}

const serialize = (declarations: Map<string, string>) =>
  [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');

function store(element: TreeNode, declarations: Map<string, string>): void {
  element.isStyleUnseen ||= !hasAttribute(element, 'style');
  setAttribute(element, 'style', serialize(declarations));
}

function read(element: TreeNode, name: string): string {
  const declarations = parse(element);
  const value = declarations.get(name);
  if (value !== undefined || name.startsWith('--')) return readable(name, value ?? '');
  const relative = [...declarations.keys()].find(
    (other) => name.startsWith(`${other}-`) || other.startsWith(`${name}-`),
  );
  return relative ? host.refuse(`reading the style ${name} when ${relative} is set`) : '';
}

function write(element: TreeNode, name: string, given: unknown, suffix = ''): void {
  const declarations = parse(element);
  const text = given === null ? '' : `${given}`.trim();
  if (text === '') {
    if (!declarations.delete(name)) return;
  } else {
    const value = important.test(text) ? undefined : normalValue(element, name, text);
    if (value === undefined || declarations.get(name) === value + suffix) return;
    declarations.set(name, value + suffix);
  }
  store(element, declarations);
}

function namesIn(element: TreeNode): string[] {
  const names = [...parse(element).keys()];
  const shorthand = names.find((name) => shorthands.has(name));
  return shorthand ? host.refuse(`listing a style that has the shorthand ${shorthand}`) : names;
}

export function inlineStyle(element: TreeNode): object {
  const items = { count: () => namesIn(element).length, at: (index: number) => namesIn(element)[index] };
  const nameOf = (key: string | symbol) =>
    typeof key === 'string' && properties.has(cssNameOf(key)) ? cssNameOf(key) : '';
  return ownProxy(listOf('CSSStyleDeclaration', items, { [ownerKey]: element }), {
    get: (target, key) => (nameOf(key) ? read(element, nameOf(key)) : Reflect.get(target, key)),
    has: (target, key) => nameOf(key) !== '' || key in target,
    set: (target, key, value) =>
      nameOf(key) ? (write(element, nameOf(key), value), true) : Reflect.set(target, key, value),
  });
}

export class StyleMembers {
  declare [ownerKey]: TreeNode;

  get cssText() {
    const declarations = parse(this[ownerKey]);
    for (const [name, value] of declarations) readable(name, value);
    return serialize(declarations);
  }

  set cssText(text) {
    store(this[ownerKey], parse(this[ownerKey], `${text ?? ''}`));
  }

  getPropertyValue(name: unknown) {
    return read(this[ownerKey], normalName(name));
  }

  getPropertyPriority(name: unknown) {
    return important.test(parse(this[ownerKey]).get(normalName(name)) ?? '') ? 'important' : '';
  }

  setProperty(name: unknown, value: unknown, priority = '') {
    write(this[ownerKey], normalName(name), value, priority ? ' !important' : '');
  }

  removeProperty(name: unknown) {
    const old = parse(this[ownerKey]).get(normalName(name)) ?? '';
    write(this[ownerKey], normalName(name), '');
    return old.replace(important, '');
  }
}

makeList(StyleMembers);
