// https://dom.spec.whatwg.org/#interface-domtokenlist
import { fail } from '../checked_mutation';
import { failed } from '../idl';
import { setAttribute } from '../mutation';
import { attributeOf, hasAttribute, type TreeNode, words } from '../tree';
import { listOf, makeList } from './collections';

const sourceKey = Symbol('source');
type Source = [element: TreeNode, attribute: string];

const tokensOf = (source: Source) => [...new Set(words(attributeOf(...source)))];

function store(source: Source, tokens: string[]): void {
  if (tokens.length > 0 || hasAttribute(...source)) setAttribute(...source, [...new Set(tokens)].join(' '));
}

function checked(method: string, values: unknown[]): string[] {
  const opening = failed(method, 'DOMTokenList');
  return values.map(String).map((token) => {
    if (token === '') fail(opening, 'Syntax', 'The token provided must not be empty.');
    if (words(token)[0] === token) return token;
    const message = `The token provided ('${token}') contains HTML space characters, which are not valid in tokens.`;
    return fail(opening, 'InvalidCharacter', message);
  });
}

export function tokenList(...source: Source): object {
  const items = { count: () => tokensOf(source).length, at: (index: number) => tokensOf(source)[index] };
  return listOf('DOMTokenList', items, { [sourceKey]: source });
}

export class TokenListMembers {
  declare [sourceKey]: Source;

  get value() {
    return attributeOf(...this[sourceKey]) ?? '';
  }

  set value(value) {
    setAttribute(...this[sourceKey], `${value}`);
  }

  toString() {
    return this.value;
  }

  contains(token: unknown) {
    return tokensOf(this[sourceKey]).includes(`${token}`);
  }

  add(...values: unknown[]) {
    store(this[sourceKey], [...tokensOf(this[sourceKey]), ...checked('add', values)]);
  }

  remove(...values: unknown[]) {
    const leaving = checked('remove', values);
    store(
      this[sourceKey],
      tokensOf(this[sourceKey]).filter((token) => !leaving.includes(token)),
    );
  }

  toggle(value: unknown, force?: unknown) {
    const [token] = checked('toggle', [value]);
    const tokens = tokensOf(this[sourceKey]);
    const isOn = force === undefined ? !tokens.includes(token) : Boolean(force);
    if (isOn === tokens.includes(token)) return isOn;
    store(this[sourceKey], isOn ? [...tokens, token] : tokens.filter((each) => each !== token));
    return isOn;
  }

  replace(from: unknown, to: unknown) {
    const [old, token] = checked('replace', [from, to]);
    const tokens = tokensOf(this[sourceKey]);
    if (tokens.includes(old))
      store(
        this[sourceKey],
        tokens.map((each) => (each === old ? token : each)),
      );
    return tokens.includes(old);
  }
}

makeList(TokenListMembers, 'forEach', 'entries', 'keys', 'values');
