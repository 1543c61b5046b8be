import { isOutput, type Run, type Step, type Task } from './run';

/** The steps that make an order what it is, each with a key that is the same in any order that has it. */
function* landmarks(run: Run): Generator<{ at: number; key: string }, { at: number; key: string }> {
  const keys = new Map<Task | undefined, string>();
  const counts = new Map<string, number>();
  for (const task of run.tasks) {
    const site = `${task.label} ${task.origin?.file}:${task.origin?.line}`;
    counts.set(site, (counts.get(site) ?? 0) + 1);
    keys.set(task, `${site} ${counts.get(site)}`);
  }
  const keyOf = (step: Step) =>
    isOutput(step) ? step.text : step.kind === 'started' ? keys.get(step.task) : undefined;
  for (const [at, step] of run.steps.entries()) {
    const key = keyOf(step);
    if (key !== undefined) yield { at, key };
  }
  return { at: run.lastStep, key: '' };
}

/** The step of each run at which they first run another callback, or print something else. */
export function partingOf(one: Run, other: Run): [number, number] {
  const [ones, others] = [landmarks(one), landmarks(other)];
  for (;;) {
    const [left, right] = [ones.next(), others.next()];
    if (left.done || right.done || left.value.key !== right.value.key) return [left.value.at, right.value.at];
  }
}
