// What the timeline draws.
import { toneOf } from './glossary';
import { loopName, nicknameOf, titleOf } from './naming';
import { never, type Run, type Step, type Task } from './run';

/** From one step to another, and from one time to another. */
export interface Span {
  steps: [number, number];
  time: [number, number];
  tone: string;
  label: string;
  /** For where the label does not fit. */
  shortLabel?: string;
  isFaint?: boolean;
}

/** Its spans are in order, and do not overlap. */
export interface Lane {
  name: string;
  spans: Span[];
}

function span(run: Run, from: number, to: number, tone: string, label: string): Span {
  const last = Math.min(to, run.lastStep);
  return { steps: [from, last + 1], time: [run.steps[from].ms, run.steps[last].ms], tone, label };
}

function taskSpan(run: Run, from: number, to: number, task: Task): Span {
  return { ...span(run, from, to, toneOf(task), titleOf(task)), shortLabel: nicknameOf(task) };
}

/** One for the loop, and one more for what ran inside its tasks. */
function loopLanes(run: Run, loop: number): Lane[] {
  const outer: Lane = { name: loopName(loop), spans: [] };
  const inner: Lane = { name: 'Inside it', spans: [] };
  run.steps.forEach((step, at) => {
    const { kind, task, ms, wakeMs = run.steps[run.lastStep].ms } = step;
    if (step.loop !== loop) return;
    if (kind === 'started' && task) {
      (task.outer ? inner : outer).spans.push(taskSpan(run, at, task.finishedAt, task));
    } else if (kind === 'sleep') {
      const woken = run.seek(at, 1, (later) => later.loop === loop && later.phase !== 'sleep');
      outer.spans.push({ steps: [at, woken], time: [ms, wakeMs], tone: 'script', label: 'asleep', isFaint: true });
    }
  });
  return [outer, inner];
}

function threadLanes(run: Run): Lane[] {
  const lanes: Lane[] = [];
  const started = run.jobs
    .filter((job) => job.startedAt !== never)
    .sort((one, other) => one.startedAt - other.startedAt);
  for (const { thread, task, startedAt, finishedAt, startMs, endMs } of started) {
    lanes[thread] ??= { name: `Thread ${thread + 1}`, spans: [] };
    const time: Span['time'] = [startMs, Math.min(endMs, run.steps[run.lastStep].ms)];
    lanes[thread].spans.push({ ...taskSpan(run, startedAt, finishedAt, task), time });
  }
  return lanes.flat();
}

function waitingLane(run: Run): Lane {
  const changes = run.jobs
    .filter((job) => job.waits)
    .flatMap(({ task, startedAt }) => [
      [task.scheduledAt, 1],
      [Math.min(startedAt, task.leftAt, run.lastStep), -1],
    ])
    .sort(([one], [other]) => one - other);
  const spans: Span[] = [];
  let count = 0;
  changes.forEach(([at, change], index) => {
    count += change;
    if (count === 0) return;
    const next = changes[index + 1][0];
    spans.push({ ...span(run, at, next, 'pool', `${count} waiting`), steps: [at, next], isFaint: true });
  });
  return { name: 'Waiting', spans };
}

function markLane(run: Run, name: string, tone: string, labelOfStep: (step: Step) => string | false | undefined): Lane {
  const spans: Span[] = [];
  run.steps.forEach((step, at) => {
    const label = labelOfStep(step);
    if (label) spans.push(span(run, at, at, tone, label));
  });
  return { name, spans };
}

const frameLane = (run: Run): Lane => ({
  name: 'Frames',
  spans: run.frames.map(({ at, ms }) => ({ steps: [at + 1, at + 1], time: [ms, ms], tone: 'frame', label: 'frame' })),
});

export const lanesOf = (run: Run): Lane[] =>
  [
    ...run.queues.flatMap((_, loop) => loopLanes(run, loop)),
    ...threadLanes(run),
    waitingLane(run),
    markLane(run, 'Network', 'io', (step) => step.kind === 'network' && step.text),
    frameLane(run),
    markLane(run, 'Console', 'script', (step) => step.kind === 'output' && step.text?.split('\n', 1)[0]),
  ].filter((lane) => lane.spans.length > 0);
