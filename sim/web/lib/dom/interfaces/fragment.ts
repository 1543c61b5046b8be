import type { Interface } from '../interfaces';
import { createFragment, elementById, retarget, rootOf, type ShadowNode, shown } from '../tree';
import { nodeKey, wrap, wrapAs, Wrapper } from '../wrappers';

export class FragmentMembers extends Wrapper {
  static construct = (target: Interface) => wrapAs(createFragment(shown.document), target.prototype);

  getElementById(id: unknown) {
    return wrap(elementById(this[nodeKey], `${id}`));
  }
}

export class ShadowRootMembers {
  declare [nodeKey]: ShadowNode;

  get host() {
    return wrap(this[nodeKey].host);
  }

  get mode() {
    return this[nodeKey].mode;
  }

  get activeElement() {
    const root = this[nodeKey];
    const focused = root.document.focused && retarget(root.document.focused, root);
    return focused && rootOf(focused) === root ? wrap(focused) : null;
  }
}
