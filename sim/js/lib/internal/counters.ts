// What sim/js/counting/step_weights.h, and the files named *_sites.cpp beside it insert.
const count = String.raw`\(__steps\[0\]-=\d+\)<0&&__steps\.refill\(\)`;
const call = String.raw`(?:${count}|__steps\.\w+\(\d+\))`;
const forms = [
  `;${call};`,
  String.raw`;\{let __steps_=${count}\}`,
  String.raw`;try\{__steps\.caught\([^)]+\)\}catch\{\}`,
  String.raw`${count}\?0:`,
  String.raw` if\(${call}\);else `,
  String.raw` /\*__steps\*/\?(?:\.(?=\[))?`,
  String.raw` with\(\{__proto__:null,__steps:[^}]+\}\)`,
  String.raw` __steps\.\w+\((?:\d+,(?:/\*\*/[^,]+,)?)?`,
  String.raw`(?:/\*__steps,\*/.*?)?/\*__steps\*/\)`,
];
const counters = new RegExp(forms.join('|'), 'g');

/** Text that may quote instrumented code, as the user wrote it. */
export const withoutCounters = (text: string): string => counters[Symbol.replace](text, '');
