interface Bindings {
  run: {
    cores(): number;
    seed(): number;
    elapsedMs(): number;
    startDate(): number;
    block(ms: number): void;
  };
}
