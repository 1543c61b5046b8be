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

export function labelOf({ role, label, queue }: Task): string {
  if (role === 'main') return 'main script';
  return label === 'pool' ? 'pool job' : label || termsOf(queue).noun;
}

/** Its label, and what kind of thing that is, unless the label says so. */
export function called(task: Task): Child[] {
  const label = labelOf(task);
  const { noun } = termsOf(task.queue);
  return [code(label), task.role !== 'handle' && !label.includes(noun) && ` ${noun}`];
}

/** What tells it from others of its kind: its function's name, or else what it prints. */
export const nicknameOf = ({ role, callback, firstOutput }: Task) =>
  role === 'main' ? '' : callback?.name || (firstOutput ? quoted(firstOutput) : '');

export const titleOf = (task: Task) => `${labelOf(task)} ${nicknameOf(task)}`.trim();

export const loopName = (loop: number) => (loop === 0 ? 'Main thread' : `Worker ${loop}`);

/** Such as "the `setTimeout 10 ms` timer from line 3". */
export function mention(task: Task, article = 'the'): Child[] {
  if (task.queue === '' && task.role !== 'handle') return [`${article} ${labelOf(task)}`];
  const place = placeName(task.origin);
  return [`${article} `, ...called(task), place && ` from ${place}`];
}

/** The same, and then its nickname if it has one. */
export const identify = (task: Task, article?: string): Child[] => [
  ...mention(task, article),
  nicknameOf(task) && ` (${nicknameOf(task)})`,
];
