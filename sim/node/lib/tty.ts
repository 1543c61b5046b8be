// The standard streams are pipes, whatever loopsim's own are.
export default { isatty: (): boolean => false };
