// What becomes of radio groups, selects and values as the tree changes. Loaded with the first input or option.
import {
  formOf,
  isChecked,
  isDisabled,
  isRadio,
  isSelected,
  keepsValueInAttribute,
  optionsOf,
  sanitize,
  selectByDefault,
  selectedIn,
  selectOnly,
  setSelected,
  stateOf,
  typeOf,
  uncheckPeersOf,
} from './controls';
import { setAttribute } from './mutation';
import { watchers } from './reactions';
import { allBelow, attributeOf, closest, contains, hasAttribute, type TreeNode, walk } from './tree';

/** The newcomer wins. Chrome keeps groups only for documents and forms. */
function joinGroup(input: TreeNode): void {
  if (isRadio(input) && isChecked(input) && (input.isConnected || formOf(input))) uncheckPeersOf(input);
}

/** For when the form with this id has changed. */
function regroupAround({ document }: TreeNode, id: string | null): void {
  if (!id || !document.hasFormAttributes) return;
  allBelow(document, (node) => attributeOf(node, 'form') === id)
    .reverse()
    .forEach(joinGroup);
}

/** https://html.spec.whatwg.org/multipage/input.html#input-type-change */
function carryValueOver(input: TreeNode, oldType: string): void {
  const state = stateOf(input);
  if (state.value === undefined) return;
  const value = sanitize(input, state.value, oldType);
  state.value = keepsValueInAttribute(typeOf(input)) ? undefined : value;
  if (state.value === undefined && value) setAttribute(input, 'value', value);
}

function inputChanged(input: TreeNode, name: string, old: string | null): void {
  if (name === 'type') carryValueOver(input, old?.toLowerCase() ?? 'text');
  if (name === 'checked' && stateOf(input).checked === undefined && isChecked(input)) uncheckPeersOf(input);
  else if (name === 'type' || name === 'name' || name === 'form') joinGroup(input);
}

/** Of many selected options, the first stays. */
function toggleMultiple(select: TreeNode): void {
  const [first] = selectedIn(select);
  for (const option of optionsOf(select)) stateOf(option).isSelected = false;
  selectOnly(select, first);
  selectByDefault(select);
}

watchers.attributeChanged = (element, name, old) => {
  const { tag } = element;
  const isToggled = (old !== null) !== hasAttribute(element, name);
  if (tag === 'input') inputChanged(element, name, old);
  else if (tag === 'option' && name === 'selected') {
    if (isToggled && !stateOf(element).isDirty) setSelected(element, old === null);
  } else if (tag === 'select' && name === 'multiple' && isToggled) toggleMultiple(element);
  else if (tag === 'select' && name === 'size') selectByDefault(element);
  else if (name === 'id') for (const id of [old, attributeOf(element, 'id')]) regroupAround(element, id);
};

watchers.inserted = (root, parent) => {
  const select = closest(parent, 'select');
  const inputs: TreeNode[] = [];
  walk(root, (node) => {
    if (node.tag === 'input') inputs.push(node);
    else if (node.tag === 'form') regroupAround(node, attributeOf(node, 'id'));
    else if (select && node.tag === 'option') {
      if (isSelected(node)) setSelected(node, true);
      else if (!isDisabled(node)) selectByDefault(select);
    }
  });
  // They are all in the tree already, and the last is to win.
  while (inputs.length > 0) joinGroup(inputs.pop()!);
};

watchers.removed = (root, parent) => {
  if (parent.document.hasFormAttributes)
    walk(root, (node) => node.tag === 'form' && regroupAround(node, attributeOf(node, 'id')));
  const select = (root.tag === 'option' || root.first) && closest(parent, 'select');
  if (!select) return;
  const state = stateOf(select);
  if (contains(root, state.chosen ?? null)) state.chosen = undefined;
  selectByDefault(select);
};
