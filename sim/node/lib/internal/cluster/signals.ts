/** Linux's numbers, for the signals that end a process unless it listens for them. */
export const signalNumbers: Record<string, number | undefined> = Object.assign(Object.create(null), {
  SIGHUP: 1,
  SIGINT: 2,
  SIGQUIT: 3,
  SIGABRT: 6,
  SIGKILL: 9,
  SIGUSR2: 12,
  SIGALRM: 14,
  SIGTERM: 15,
});

export const signalName = (number: number): string | undefined =>
  Object.keys(signalNumbers).find((name) => signalNumbers[name] === number);
