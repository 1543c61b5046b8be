// Each runtime has its own runtime.ts, blob_reading.ts and body_reading.ts in this folder.

/** The errors, in the runtime's words. */
export interface Faults {
  blobParts(): Error;
  fileArguments(given: number): Error;
  notBytes(method: string, index: number, code: number): Error;
  headerName(method: string, name: string): Error;
  headerValue(method: string, value: string): Error;
  headersInit(): Error;
  headerPair(length: number): Error;
  immutableHeaders(method: string): Error;
  request(reason: string): Error;
  option(name: string, value: string, allowed: string[]): Error;
  signal(): Error;
  duplex(): Error;
  status(status: number): Error;
  statusText(): Error;
  bodyWithStatus(status: number): Error;
  redirectStatus(status: unknown): Error;
  usedStream(): Error;
  cloneOfUsed(owner: 'Request' | 'Response'): Error;
  notAForm(): Error;
}

/** Adds what the runtime's own class has. `shown` is what printing lists, to a fixed depth if one is given. */
export type FinishClass = <Instance extends object>(
  type: { name: string; prototype: Instance },
  shown?: string[] | ((instance: Instance) => object),
  depth?: number | null,
) => void;
