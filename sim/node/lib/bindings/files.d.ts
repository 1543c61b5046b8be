// For the module loader. Each gives undefined on any failure.
interface Bindings {
  files: {
    kind(path: string): 'file' | 'directory' | undefined;
    readText(path: string): string | undefined;
    realPath(path: string): string | undefined;
  };
}
