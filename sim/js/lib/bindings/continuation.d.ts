interface Bindings {
  /** See sim/js/bindings/continuation.cpp. */
  continuation: {
    get(): unknown;
    set(value: unknown): void;
  };
}
