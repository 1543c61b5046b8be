// https://w3c.github.io/trusted-types/dist/spec/. No page enforces them, so a trusted value is only its text.
import { failed } from '../dom/idl';
import { refuse } from './refuse';
import { withOnly } from './surface';

type Rules = Record<string, ((text: string, ...rest: unknown[]) => unknown) | undefined>;

const trusted = (type: string, text: string): object =>
  Object.create({ [Symbol.toStringTag]: type, toString: () => text, toJSON: () => text });

let hasDefault = false;

function createPolicy(name: unknown, rules?: Rules | null): object {
  if (Reflect.get(globalThis, 'document')?.querySelector('meta[content*=trusted-types]'))
    refuse('a Content-Security-Policy about trusted types');
  if (name === 'default' && hasDefault)
    throw new TypeError(
      `${failed('createPolicy', 'TrustedTypePolicyFactory')}Policy with name "default" already exists.`,
    );
  hasDefault ||= name === 'default';
  const maker = (kind: string) => {
    const method = `create${kind}`;
    const rule = rules?.[method];
    return (text: unknown, ...rest: unknown[]) => {
      if (rule) return trusted(`Trusted${kind}`, `${rule(`${text}`, ...rest) ?? ''}`);
      const flaw = `Policy ${name}'s TrustedTypePolicyOptions did not specify a '${method}' member.`;
      throw new TypeError(failed(method, 'TrustedTypePolicy') + flaw);
    };
  };
  return Object.create({
    [Symbol.toStringTag]: 'TrustedTypePolicy',
    name: `${name}`,
    createHTML: maker('HTML'),
    createScriptURL: maker('ScriptURL'),
    createScript: () => refuse('TrustedTypePolicy.createScript'), // `eval` would not take it.
  });
}

export const trustedTypes = withOnly(
  { createPolicy, emptyHTML: trusted('TrustedHTML', ''), emptyScript: trusted('TrustedScript', '') },
  'trustedTypes',
);
