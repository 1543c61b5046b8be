// A dialog stops the page until it is accepted, as quickly as a test driver would.
const acceptedAfterMs = 5;

function show(kind: string, message: unknown): void {
  binding('page').print(2, `${kind}: ${message}\n`);
  binding('run').block(acceptedAfterMs);
}

export function alert(message: unknown = ''): void {
  show('alert', message);
}

export function confirm(message: unknown = ''): boolean {
  show('confirm', message);
  return true;
}

export function prompt(message: unknown = '', suggestion: unknown = ''): string {
  show('prompt', message);
  return `${suggestion}`;
}
