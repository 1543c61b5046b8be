// What sim/js/instrument.cpp inserts.
const counters =
  /;\(__steps\[0\]-=\d+\)<0&&__steps\.refill\(\);|\(__steps\[0\]-=\d+\)<0&&__steps\.refill\(\)\?0:| if\([^;]*?__steps\.\w+\(\d*\)\);else /g;

/** Text that may quote instrumented code, as the user wrote it. */
export const withoutCounters = (text: string): string => text.replace(counters, '');
