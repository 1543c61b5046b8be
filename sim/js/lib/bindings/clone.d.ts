interface Bindings {
  clone: {
    /** Whether this is an ArrayBuffer that can still be detached. */
    isTransferable(value: unknown): boolean;
    /** The last three arguments are the CloneRules of sim/js/serialized_value.h. */
    clone<Value>(
      value: Value,
      transfers: unknown[],
      platformKey: symbol,
      revive: (data: never) => object,
      fail: (message: string, value: unknown) => never,
    ): Value;
  };
}
