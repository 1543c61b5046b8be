type InternalType =
  | 'ArgumentsObject'
  | 'ArrayBuffer'
  | 'AsyncFunction'
  | 'BigIntObject'
  | 'BooleanObject'
  | 'DataView'
  | 'Date'
  | 'External'
  | 'GeneratorFunction'
  | 'GeneratorObject'
  | 'Map'
  | 'MapIterator'
  | 'ModuleNamespaceObject'
  | 'NativeError'
  | 'NumberObject'
  | 'Promise'
  | 'Proxy'
  | 'RegExp'
  | 'Set'
  | 'SetIterator'
  | 'SharedArrayBuffer'
  | 'StringObject'
  | 'SymbolObject'
  | 'WeakMap'
  | 'WeakSet';

interface Bindings {
  inspect: Record<`is${InternalType}`, (value: unknown) => boolean> & {
    /** The state is 0 while pending, 1 once fulfilled and 2 once rejected. */
    promiseDetails(promise: object): [state: number, result?: unknown];
    /** Both are null once the proxy is revoked. */
    proxyDetails(value: unknown): [target: object | null, handler: object | null] | undefined;
    /** What an iterator has left, or a weak collection holds. If paired, keys and values alternate. */
    previewEntries(object: object): [entries: unknown[], paired: boolean];
    constructorName(object: object): string;
    nonIndexKeys(object: object, onlyEnumerable: boolean): (string | symbol)[];
  };
}
