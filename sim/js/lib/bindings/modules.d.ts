// A number stands for an ES module record.
interface Bindings {
  modules: {
    compileCommonJs(text: string, name: string): Callback;
    isScript(text: string): boolean;
    runScript(text: string, name: string, linesBefore: number, columnsBefore: number): unknown;
    compileModule(text: string, name: string, linesBefore: number, columnsBefore: number): number;
    createSynthetic(name: string, exports: string[]): number;
    setExport(module: number, name: string, value: unknown): void;
    requests(module: number): [specifier: string, ...attributes: string[]][];
    link(importer: number, specifier: string, imported: number): void;
    status(module: number): 'new' | 'ready' | 'running' | 'done' | 'failed';
    instantiate(module: number): void;
    evaluate(module: number): Promise<void>;
    isAsync(module: number): boolean;
    failure(module: number): unknown;
    namespace(module: number): Record<string, unknown>;
    /** Spends the time that loading one file takes. */
    chargeLoad(): void;
  };
}
