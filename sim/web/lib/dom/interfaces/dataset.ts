// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
import { ownProxy } from '../../internal/surface';
import { fail } from '../checked_mutation';
import { instanceOf } from '../interfaces';
import { setAttribute } from '../mutation';
import { attributeOf, type TreeNode } from '../tree';

export const toDashed = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const toCamel = (name: string) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

export function dataset(element: TreeNode): object {
  const read = (key: string | symbol) =>
    typeof key === 'string' ? attributeOf(element, `data-${toDashed(key)}`) : null;
  const write = (key: string | symbol, value: string | null) => {
    if (typeof key === 'string') setAttribute(element, `data-${toDashed(key)}`, value);
    return true;
  };
  return ownProxy(instanceOf('DOMStringMap', {}), {
    get: (target, key) => read(key) ?? Reflect.get(target, key),
    has: (target, key) => read(key) !== null || key in target,
    set(_, key, value) {
      if (typeof key === 'string' && /-[a-z]/.test(key)) {
        const opening = `Failed to set a named property '${key}' on 'DOMStringMap': `;
        fail(opening, 'Syntax', `'${key}' is not a valid property name.`);
      }
      return write(key, `${value}`);
    },
    deleteProperty: (_, key) => write(key, null),
    ownKeys: () => element.attributes.flatMap(({ name }) => (name.startsWith('data-') ? toCamel(name.slice(5)) : [])),
    getOwnPropertyDescriptor: (_, key) =>
      read(key) === null ? undefined : { value: read(key), writable: true, enumerable: true, configurable: true },
  });
}
