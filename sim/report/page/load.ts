// Turns a trace's events into steps. An event that tells a reader nothing new joins the step before it.
import type { EventRow, OrderData, QueueRow, TraceData } from './data';
import {
  isOutput,
  never,
  Run,
  type Frame,
  type Job,
  type OutputLine,
  type Step,
  type StepKind,
  type Task,
} from './run';

interface LoopState {
  running?: Task;
  /** It becomes a step only if a callback runs in it. */
  phase?: Step;
  sleep?: Step;
  isExiting?: boolean;
  followsInput?: boolean;
}

function framesOf({ frames: rows, texts }: TraceData): Frame[] {
  const frames: Frame[] = [];
  for (const [name, file, line, caller] of rows) {
    frames.push({ name: texts[name], file: texts[file], line, caller: frames[caller] });
  }
  return frames;
}

class Loader {
  readonly run: Run;
  private readonly frames: Frame[];
  private readonly texts: string[];
  private readonly loops: LoopState[] = [];
  private lastJobEndMs = -1;
  /** For stdout and stderr: the line that has no newline yet. */
  private readonly openLines = new Map<boolean, OutputLine>();

  constructor(order: OrderData) {
    const { trace } = order;
    this.run = new Run(order);
    this.texts = trace.texts;
    this.frames = framesOf(trace);
    this.addTasks(trace);
    let change = 0;
    trace.events.forEach((event, index) => {
      this.addEvent(event);
      while (trace.queues[change]?.[0] === index) this.addQueueState(event[2], trace.queues[change++]);
    });
    const last = this.run.steps.at(-1) ?? { ms: 0, turn: 0 };
    this.add({ kind: 'end', ms: trace.isCut ? last.ms : order.endMs, loop: 0, phase: '', turn: last.turn });
  }

  private addTasks({ tasks: rows, texts }: TraceData): void {
    const { tasks } = this.run;
    for (const [role, queue, label, callback, origin, cause, dueMs, isInternal] of rows) {
      tasks.push({
        role: texts[label] === 'ES module' ? 'module' : (texts[role] as Task['role']),
        queue: texts[queue],
        label: texts[label],
        callback: this.frames[callback],
        origin: this.frames[origin],
        // The user and the end of the process merely come after what ran last.
        cause: texts[queue] === 'input' || /exit/i.test(texts[role]) ? undefined : tasks[cause],
        dueMs: dueMs < 0 ? undefined : dueMs,
        isInternal: isInternal && !this.frames[callback] && ['ticks', 'microtasks'].includes(texts[queue]),
        scheduledAt: never,
        readyAt: never,
        leftAt: never,
        startedAt: never,
        finishedAt: never,
        unrefAt: never,
      });
    }
  }

  private addQueueState(loop: number, [, queue, size, ...front]: QueueRow): void {
    const queues = this.run.queues[loop];
    const name = this.texts[queue];
    if (!queues.has(name)) queues.set(name, []);
    queues.get(name)?.push({ changedAt: this.run.lastStep, size, front: front.map((task) => this.run.tasks[task]) });
  }

  private add(step: Step): number {
    return this.run.steps.push(step) - 1;
  }

  /** For what may follow at once from a task's being scheduled. */
  private addOrJoin(step: Step, task: Task): number {
    return task.scheduledAt === this.run.lastStep ? task.scheduledAt : this.add(step);
  }

  private addEvent([kindText, ms, loop, phase, turn, taskIndex, stack, value]: EventRow): void {
    const state = (this.loops[loop] ??= {});
    this.run.queues[loop] ??= new Map();
    const kind = this.texts[kindText] as StepKind | 'wake' | 'frame';
    if (kind === 'wake') return this.wake(state, ms);
    if (kind === 'frame') {
      state.followsInput = false;
      this.run.frames.push({ at: this.run.lastStep, ms });
      return;
    }
    const task: Task | undefined = this.run.tasks[taskIndex];
    const { running } = state;
    const step: Step = { kind, ms, loop, phase: this.texts[phase], turn, task, running, stack: this.frames[stack] };
    if (running?.isInternal && (step.stack || isOutput(step))) running.isInternal = false;
    state.isExiting ||= task?.role === 'beforeExit' || task?.role === 'exit';
    if (state.isExiting && step.phase === 'main') step.phase = 'exit';
    if (kind === 'sleep' || (state.sleep && state.sleep.wakeMs === undefined)) step.phase = 'sleep';
    switch (kind) {
      case 'phase': {
        const sleptHere = step.phase === 'poll' && this.run.steps.at(-1)?.phase === 'sleep';
        state.phase = sleptHere || ['main', 'exit', 'task'].includes(step.phase) ? undefined : step;
        break;
      }
      case 'sleep':
        if (state.sleep && state.sleep === this.run.steps.at(-1)) state.sleep.wakeMs = undefined;
        else this.add((state.sleep = { ...step, followsInput: state.followsInput }));
        break;
      case 'output':
      case 'errorOutput':
        this.addOutput(step, this.texts[value]);
        break;
      case 'network':
        this.add({ ...step, text: this.texts[value] });
        break;
      default:
        if (task) this.addTaskEvent(step, task, state, value);
    }
  }

  private wake({ sleep }: LoopState, ms: number): void {
    if (!sleep) return;
    sleep.wakeMs = ms;
    if (sleep.ms === ms && sleep === this.run.steps.at(-1)) this.run.steps.pop();
  }

  private schedule(step: Step, task: Task): void {
    if (task.queue === 'pool') {
      task.job = { task, thread: -1, waits: true, startedAt: never, finishedAt: never, startMs: never, endMs: never };
      this.run.jobs.push(task.job);
    }
    // What waits in no queue starts in the very next step, and the user's input is planned before the first.
    const isStep = task.role === 'handle' || (task.queue !== '' && this.run.steps.length > 0);
    task.scheduledAt = isStep ? this.add(step) : this.run.steps.length;
  }

  private finish(step: Step, task: Task): void {
    this.run.ranOutOfWork ||= task.role === 'beforeExit' && step.loop === 0;
    const hadNoListener =
      step.phase === 'exit' && task.queue === '' && !task.outer && task.startedAt === this.run.lastStep;
    if (hadNoListener) this.run.steps.pop();
    else task.finishedAt = this.add({ ...step, running: task.outer });
  }

  private startJob(step: Step, job: Job, thread: number): void {
    job.thread = thread;
    job.startMs = step.ms;
    job.waits = this.lastJobEndMs > this.run.steps[job.task.scheduledAt].ms;
    job.startedAt = job.waits ? this.add(step) : this.addOrJoin(step, job.task);
  }

  private addTaskEvent(step: Step, task: Task, state: LoopState, thread: number): void {
    switch (step.kind) {
      case 'scheduled':
        this.schedule(step, task);
        break;
      case 'ready':
        if (task.readyAt !== never) break;
        task.readyAt = task.queue === 'input' ? (task.scheduledAt = this.add(step)) : this.addOrJoin(step, task);
        break;
      case 'started':
        if (state.phase) this.add({ ...state.phase, task });
        state.phase = undefined;
        task.outer = state.running;
        state.running = task;
        task.leftAt = task.startedAt = this.add({ ...step, running: task });
        break;
      case 'finished':
        state.running = task.outer;
        state.followsInput ||= task.queue === 'input';
        this.finish(step, task);
        break;
      case 'cancelled':
        task.leftAt = this.add(step);
        break;
      case 'jobStarted':
        if (task.job) this.startJob(step, task.job, thread);
        break;
      case 'jobFinished':
        this.lastJobEndMs = step.ms;
        if (task.job) Object.assign(task.job, { endMs: step.ms, finishedAt: this.add(step) });
        break;
      case 'ref':
      case 'unref':
        // A socket changes its mind at every read and write.
        if (task.role !== 'handle' && (step.kind === 'ref') !== (task.unrefAt === never)) {
          const at = this.addOrJoin(step, task);
          task.unrefAt = step.kind === 'unref' ? at : never;
        }
    }
  }

  private addOutput(step: Step, text: string): void {
    const printedAt = this.add({ ...step, text });
    const isError = step.kind === 'errorOutput';
    if (step.running) step.running.firstOutput ??= text.split('\n', 1)[0];
    for (const [, part, newline] of text.matchAll(/(?=[^])([^\n]*)(\n?)/g)) {
      const open = this.openLines.get(isError);
      // A line is shown in pieces if the other stream comes between them.
      if (open && open === this.run.lines.at(-1)) Object.assign(open, { text: open.text + part, printedAt });
      else this.run.lines.push({ text: part, isError, printedAt });
      if (newline) this.openLines.delete(isError);
      else this.openLines.set(isError, this.run.lines[this.run.lines.length - 1]);
    }
  }
}

export const load = (order: OrderData): Run => new Loader(order).run;
