// Files style rules by an id, class or tag that their subject must have, so that an element is tried on few of them.
import { attributeOf, type TreeNode, words } from './tree';

/** Names that differ only in case or in what a selector may escape share a key. */
const keyOf = (sign: string, name: string) => sign + name.replace(/\W/g, '').toLowerCase();

/** The key is empty if any element may match. */
export function subjectKeyOf(selector: string): string {
  let bare = selector.replace(/\\\W|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'/g, '').replace(/\[.*?\]/g, ':');
  for (let before = ''; before !== bare;) [before, bare] = [bare, bare.replace(/\([^()]*\)/g, '')];
  if (/[\\|,(]/.test(bare)) return '';
  const compound = /[^ \t\n\f\r>+~]*$/.exec(bare)?.[0] ?? '';
  const [, sign = '', name = ''] = /([#.])([^#.:]*)/.exec(compound) ?? /^()([^:]*)/.exec(compound) ?? [];
  return keyOf(sign, name);
}

export function subjectKeysFor(element: TreeNode): Set<string> {
  const classes = words(attributeOf(element, 'class')).map((name) => keyOf('.', name));
  return new Set(['', keyOf('', element.name), keyOf('#', attributeOf(element, 'id') ?? ''), ...classes]);
}
