// What sim/js/step_weights.h and counter_sites.cpp insert.
const count = String.raw`\(__steps\[0\]-=\d+\)<0&&__steps\.refill\(\)`;
const call = String.raw`(?:${count}|__steps\.\w+\(\d+\))`;
const counters = new RegExp(String.raw`;${call};|${count}\?0:| if\(${call}\);else `, 'g');

/** Text that may quote instrumented code, as the user wrote it. */
export const withoutCounters = (text: string): string => text.replace(counters, '');
