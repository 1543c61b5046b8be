export const inner = Symbol('state');

/** Makes a plain function a class, since programs older than classes call it on objects of their own. */
export function derive(child: Callback, parent: { prototype: object }, ...members: object[]): void {
  Object.setPrototypeOf(child, parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
  for (const group of members) Object.defineProperties(child.prototype, Object.getOwnPropertyDescriptors(group));
}
