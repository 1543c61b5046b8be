import { exposeInterface } from './web_idl';
import { charge, rates } from './work';

/** The names that have a legacy code, in the order of their codes, from 1. Names no longer in use are left blank. */
const legacyCodes = `IndexSize:INDEX_SIZE :DOMSTRING_SIZE HierarchyRequest:HIERARCHY_REQUEST WrongDocument:WRONG_DOCUMENT
  InvalidCharacter:INVALID_CHARACTER :NO_DATA_ALLOWED NoModificationAllowed:NO_MODIFICATION_ALLOWED NotFound:NOT_FOUND
  NotSupported:NOT_SUPPORTED InUseAttribute:INUSE_ATTRIBUTE InvalidState:INVALID_STATE Syntax:SYNTAX
  InvalidModification:INVALID_MODIFICATION Namespace:NAMESPACE InvalidAccess:INVALID_ACCESS :VALIDATION
  TypeMismatch:TYPE_MISMATCH Security:SECURITY Network:NETWORK Abort:ABORT URLMismatch:URL_MISMATCH
  QuotaExceeded:QUOTA_EXCEEDED Timeout:TIMEOUT InvalidNodeType:INVALID_NODE_TYPE DataClone:DATA_CLONE`;

const codeOfName = new Map<string, number>();

export class DOMException extends Error {
  // The base constructor reads both for the stack's first line, before private fields would exist.
  static #underConstruction = { name: '', message: '' };
  #fields = DOMException.#underConstruction;

  constructor(message: unknown = '', options: unknown = 'Error') {
    const settings = typeof options === 'object' && options !== null ? (options as Record<string, unknown>) : undefined;
    DOMException.#underConstruction = { message: `${message}`, name: `${settings ? settings.name : options}` };
    super(undefined, settings);
    charge(rates.exception);
  }

  static #fieldsOf(exception: DOMException) {
    return #fields in exception ? exception.#fields : DOMException.#underConstruction;
  }

  override get name(): string {
    return DOMException.#fieldsOf(this).name;
  }

  override get message(): string {
    return DOMException.#fieldsOf(this).message;
  }

  get code(): number {
    return codeOfName.get(DOMException.#fieldsOf(this).name) ?? 0;
  }
}

exposeInterface(DOMException);
legacyCodes.split(/\s+/).forEach((entry, index) => {
  const [name, constant] = entry.split(':');
  const code = { value: index + 1, enumerable: true };
  if (name) codeOfName.set(`${name}Error`, code.value);
  Object.defineProperty(DOMException, `${constant}_ERR`, code);
  Object.defineProperty(DOMException.prototype, `${constant}_ERR`, code);
});
