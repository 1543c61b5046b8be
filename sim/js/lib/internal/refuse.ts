/** Ends the run with exit code 125. The program cannot catch this. */
export function refuse(what: string): never {
  return binding('realm').refuse(`${what} is not modelled`);
}
