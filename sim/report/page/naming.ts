// How tasks and places are referred to.
import { element, type Child } from './dom';
import { termsOf } from './glossary';
import { report } from './report';
import type { Frame, Task } from './run';

const longestQuote = 60;

export const quoted = (text: string) => `“${text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text}”`;

export const code = (text: string) => element('code', '', text);

export function placeName(frame?: Frame): string {
  if (!frame?.line) return '';
  return frame.file === report.sources[0].name ? `line ${frame.line}` : `${frame.file.split('/').at(-1)}:${frame.line}`;
}

export const labelOf = (task: Task) => (task.role === 'main' ? 'main script' : task.label || termsOf(task.queue).noun);

/** What tells it from others of its kind: its function's name, or else what it prints. */
export const nicknameOf = ({ role, callback, firstOutput }: Task) =>
  role === 'main' ? '' : callback?.name || (firstOutput ? quoted(firstOutput) : '');

export const titleOf = (task: Task) => `${labelOf(task)} ${nicknameOf(task)}`.trim();

export const loopName = (loop: number) => (loop === 0 ? 'Main thread' : `Worker ${loop}`);

/** Such as "the `setTimeout 10 ms` timer from line 3". */
export function mention(task: Task, article = 'the'): Child[] {
  if (task.role === 'main') return [`${article} main script`];
  const place = placeName(task.origin);
  const noun = task.role === 'handle' ? 'handle' : termsOf(task.queue).noun;
  if (task.queue === '' && task.role !== 'handle') return [`${article} ${labelOf(task)}`];
  return [`${article} `, task.label !== '' && code(task.label), ` ${noun}`, place && ` from ${place}`];
}

/** The same, and then its nickname if it has one. */
export const identify = (task: Task, article?: string): Child[] => [
  ...mention(task, article),
  nicknameOf(task) && ` (${nicknameOf(task)})`,
];
