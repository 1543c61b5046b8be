// One order of the program, as the views read it. Every `...At` is the number of a step.
import type { OrderData } from './data';
import { countWhile } from './numbers';

export const never = Infinity;

export interface Frame {
  name: string;
  file: string;
  line: number;
  caller?: Frame;
}

export interface Task {
  role: 'callback' | 'main' | 'module' | 'beforeExit' | 'exit' | 'handle';
  queue: string;
  label: string;
  callback?: Frame;
  origin?: Frame;
  cause?: Task;
  dueMs?: number;
  /** The task that it runs inside, as a microtask does after a listener, and an ES module in the loader's microtask. */
  outer?: Task;
  firstOutput?: string;
  /** A tick or microtask of the runtime's own, in which nothing of the program's is seen to run. */
  isInternal: boolean;
  scheduledAt: number;
  readyAt: number;
  /** When it left its queue, to run or not. */
  leftAt: number;
  startedAt: number;
  finishedAt: number;
  unrefAt: number;
  job?: Job;
}

export interface Job {
  task: Task;
  thread: number;
  /** It could start only once another had ended. */
  waits: boolean;
  startedAt: number;
  finishedAt: number;
  startMs: number;
  endMs: number;
}

export type StepKind =
  | 'scheduled'
  | 'cancelled'
  | 'started'
  | 'finished'
  | 'output'
  | 'errorOutput'
  | 'phase'
  | 'sleep'
  | 'ready'
  | 'jobStarted'
  | 'jobFinished'
  | 'ref'
  | 'unref'
  | 'network'
  | 'end';

export interface Step {
  kind: StepKind;
  ms: number;
  loop: number;
  phase: string;
  turn: number;
  task?: Task;
  running?: Task;
  stack?: Frame;
  text?: string;
  /** For `sleep`. */
  wakeMs?: number;
  /** For `sleep` in a browser: there has been input since the last frame. */
  followsInput?: boolean;
}

export interface OutputLine {
  text: string;
  isError: boolean;
  printedAt: number;
}

export interface QueueState {
  changedAt: number;
  size: number;
  front: Task[];
}

export class Run {
  readonly steps: Step[] = [];
  readonly tasks: Task[] = [];
  readonly jobs: Job[] = [];
  readonly lines: OutputLine[] = [];
  readonly frames: { at: number; ms: number }[] = [];
  /** The process ended because its loop had no work left. */
  ranOutOfWork = false;
  /** By loop, and then by name. */
  readonly queues: Map<string, QueueState[]>[] = [];

  constructor(readonly order: OrderData) {}

  get lastStep(): number {
    return this.steps.length - 1;
  }

  queueAt(at: number, name: string): QueueState {
    const history = this.queues[this.steps[at].loop]?.get(name) ?? [];
    return history[countWhile(history, (state) => state.changedAt <= at) - 1] ?? { changedAt: 0, size: 0, front: [] };
  }

  /** The nearest step in that direction that passes the test, or else the last one that way. */
  seek(from: number, direction: 1 | -1, test: (step: Step) => boolean): number {
    let at = from + direction;
    while (this.steps[at] && !test(this.steps[at])) at += direction;
    return this.steps[at] ? at : at - direction;
  }
}

export const isInternal = ({ task, kind }: Step) => task?.isInternal === true && kind !== 'phase';

export const isOutput = (step: Step) => step.kind === 'output' || step.kind === 'errorOutput';

/** The callback whose causes explain the step. */
export const focusOf = (step: Step) => (step.kind === 'finished' ? step.task : (step.running ?? step.task));
