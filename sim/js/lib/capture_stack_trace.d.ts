interface ErrorConstructor {
  /** V8's own. The stack starts at the caller of `above`. */
  captureStackTrace(target: object, above?: object): void;
}
