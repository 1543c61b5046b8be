// Each step in words: what happens, and the rule behind it.
import { byId, fill, prose, type Child } from './dom';
import { termsOf, toneOf } from './glossary';
import { called, code, identify, labelOf, loopName, mention, placeName, quoted, titleOf } from './naming';
import { counted, milliseconds } from './numbers';
import type { Player, View } from './player';
import { report } from './report';
import { isOutput, never, type Run, type Step, type Task } from './run';

type Telling = [what: Child[], why: string | Child[]];

/** A timer that is later than this was held up by something. */
const noticeableMs = 3;

const settledRule =
  'A `then` or `await` joins the microtask queue only when its promise settles, and goes to the back.';
const heldRule = "After a user's input, Chrome holds other tasks back until it has drawn a frame.";
const reactsAtOnce = 'Its promise has settled, but the callback still waits its turn as a microtask.';

/** By label. `isOwnStep` marks the language's own jobs, which no `then` or `await` asked for. */
const microtaskReasons = new Map<string, { text: string; isOwnStep?: boolean }>([
  [
    'await',
    {
      text: '`await` pauses its function and lets the caller go on, even for a value that is ready. The rest runs as a microtask.',
    },
  ],
  ['then', { text: reactsAtOnce }],
  [
    'adopt a promise',
    {
      text: 'Resolving a promise with another takes a microtask to subscribe to it, and one more to pass its result on.',
      isOwnStep: true,
    },
  ],
]);

const subject = (step: Step, fallback: string) => {
  const place = placeName(step.stack);
  return place.startsWith('line') ? `L${place.slice(1)}` : place || fallback;
};

function scheduled(run: Run, at: number, task: Task): Telling {
  const step = run.steps[at];
  const { rule } = termsOf(task.queue);
  const who = subject(step, report.isBrowser ? 'The browser' : 'Node');
  const label = code(labelOf(task));
  if (task.role === 'handle') return [[`${who} opens the `, label, '.'], 'What arrives on it will lead to callbacks.'];
  if (task.job) {
    const { thread, startedAt, waits } = task.job;
    if (startedAt === at) return [[`${who} hands `, label, ` to pool thread ${thread + 1}.`], rule];
    const why = waits
      ? 'No thread is free for it, so the job waits, however small it is and however idle the loop.'
      : rule;
    return [[`${who} hands `, label, ' to the thread pool.'], why];
  }
  const due = task.dueMs === undefined ? '' : `, due at ${milliseconds(task.dueMs)}`;
  if (task.queue === 'microtasks') {
    const isLater = task.origin?.line && task.origin.line !== step.stack?.line;
    const why = microtaskReasons.get(task.label);
    if (isLater && !why?.isOwnStep) return [['A promise settles, which queues ', ...mention(task), '.'], settledRule];
    if (why) return [[`${subject(step, 'A promise')} queues the `, label, ' microtask.'], why.text];
  }
  return [[`${who} queues the `, ...called(task), `${due}.`], rule];
}

/** The callback that ran longest while the task was overdue. */
function heldUpBy(run: Run, at: number, dueMs: number): Task | undefined {
  let longest: Task | undefined;
  let longestMs = noticeableMs / 2;
  for (let index = at - 1; index >= 0 && run.steps[index].ms > dueMs; index--) {
    const { kind, task, ms, loop } = run.steps[index];
    if (kind !== 'finished' || !task || loop !== run.steps[at].loop) continue;
    const overlap = ms - Math.max(dueMs, run.steps[task.startedAt].ms);
    if (overlap > longestMs) [longest, longestMs] = [task, overlap];
  }
  return longest;
}

function wasHeldForFrame(run: Run, task: Task): boolean {
  return run.steps.slice(task.readyAt, task.startedAt).some((step) => step.followsInput);
}

function whyItStarts(run: Run, at: number, task: Task): string | Child[] {
  const { ms, phase } = run.steps[at];
  if (task.role === 'main') {
    const what = report.isBrowser ? 'The page is parsed, and each script runs' : 'It runs';
    return `${what} to its end before any callback can. Press Next, or the right arrow key.`;
  }
  if (task.role === 'module') {
    const isInMicrotask = !report.isBrowser && task.outer?.queue === 'microtasks';
    return isInMicrotask
      ? 'It runs inside a microtask, so its promises come before its ticks.'
      : 'Its imports have loaded.';
  }
  if (task.role === 'beforeExit') return 'The loop has no work left. A listener could still schedule more.';
  if (task.role === 'exit') return 'Listeners run now, but the loop will not turn again.';
  if (task.outer)
    return 'A script or listener has returned and left the stack empty, so microtasks run in the middle of the task.';
  if (task.dueMs !== undefined && ms - task.dueMs > noticeableMs) {
    const late = `It was due at ${milliseconds(task.dueMs)}, so it is ${milliseconds(ms - task.dueMs)} late`;
    const culprit = heldUpBy(run, at, task.dueMs);
    if (!culprit && wasHeldForFrame(run, task)) return `${late}. ${heldRule}`;
    return culprit ? [`${late}: `, ...mention(culprit), ' held the thread, and nothing interrupts it.'] : `${late}.`;
  }
  if (task.queue === 'microtasks' && run.queueAt(at, 'ticks').size > 0) {
    return 'A tick is waiting, but once microtasks have begun, they all go first.';
  }
  if (task.job && task.job.endMs !== never) {
    const waited = task.job.startMs - run.steps[task.scheduledAt].ms;
    const wait = task.job.waits ? `waited ${milliseconds(waited)} for a thread and ` : '';
    return `Its job ${wait}ran for ${milliseconds(task.job.endMs - task.job.startMs)}. The poll phase collects finished jobs.`;
  }
  return termsOf(task.queue === 'I/O' && phase === 'pending' ? phase : task.queue).rule;
}

const nextToRun = (run: Run, at: number) =>
  run.steps[run.seek(at, 1, (step) => step.kind === 'started' && step.loop === run.steps[at].loop)].task;

function finished(run: Run, at: number, task: Task): Telling {
  const what = [...mention(task, 'The'), task.outer ? ' ends.' : ' ends, and the call stack is empty.'];
  if (task.role === 'module') return [what, 'What it has queued runs next.'];
  const next = nextToRun(run, at);
  const waiting = ['ticks', 'microtasks']
    .map((queue) => ({ size: run.queueAt(at, queue).size, noun: queue.slice(0, -1) }))
    .filter(({ size }) => size > 0)
    .map(({ size, noun }) => counted(size, noun))
    .join(' and ');
  if (!waiting) {
    const none = report.isBrowser ? 'No microtask is waiting' : 'No tick or microtask is waiting';
    return [what, `${none}, so the ${task.outer ? 'task' : 'loop'} can go on.`];
  }
  const isDrained = next?.queue === 'ticks' || next?.queue === 'microtasks';
  return [what, isDrained ? `Before anything else, ${waiting} must run.` : `This leaves ${waiting} waiting.`];
}

function sleeps(run: Run, at: number): Telling {
  const { ms, wakeMs, followsInput } = run.steps[at];
  const span = wakeMs === undefined ? '' : ` for ${milliseconds(wakeMs - ms)}`;
  const next = nextToRun(run, at);
  const isHeld = followsInput && run.tasks.some((task) => task.readyAt <= at && at < task.leftAt);
  if (isHeld) return [[`A task is ready, but the loop waits${span}.`], heldRule];
  const where = report.isBrowser ? '' : ' in the poll phase';
  const why = next ? ['The next thing to run will be ', ...identify(next), '.'] : '';
  return [[`Nothing is ready, so the loop sleeps${where}${span}.`], why];
}

function entersPhase({ phase, turn, task }: Step): Telling {
  if (report.isBrowser) {
    const what =
      phase === 'render'
        ? 'A frame is due, so the browser updates the rendering.'
        : 'The browser has time to spare before the next frame or task.';
    return [[what], termsOf(task?.queue ?? '').rule];
  }
  return [
    [`The loop reaches the ${phase} phase of turn ${turn}.`],
    'It goes through the phases in a fixed order. Those with nothing to run are passed over here.',
  ];
}

function ends({ order, ranOutOfWork }: Run): Telling {
  if (order.trace.isCut) return [['The page ends here, but the run goes on.'], 'A page holds only so many events.'];
  if (order.ending === 'stopped') return [['loopsim stopped the run.'], [order.message]];
  if (order.ending === 'until')
    return [['The run ends at the time that was set for it.'], 'What still waits never runs.'];
  if (report.isBrowser) return [['The page has nothing left to do.'], 'A browser would now wait for the user.'];
  const reason = ranOutOfWork
    ? 'No timer, job or socket keeps the loop alive.'
    : 'It was ended early, by `process.exit()` or an uncaught error.';
  return [[`The process exits with code ${order.exitCode}.`], `${reason} What still waits never runs.`];
}

function tellOfTask(run: Run, at: number, task: Task): Telling {
  const step = run.steps[at];
  const thread = `Pool thread ${(task.job?.thread ?? 0) + 1}`;
  const job = [code(titleOf(task)), task.origin?.line ? ` from ${placeName(task.origin)}` : ''];
  switch (step.kind) {
    case 'scheduled':
      return scheduled(run, at, task);
    case 'started':
      return [[...identify(task, 'The'), ' starts.'], whyItStarts(run, at, task)];
    case 'finished':
      return finished(run, at, task);
    case 'cancelled':
      if (task.role === 'handle') return [[...mention(task, 'The'), ' closes.'], ''];
      return [
        [`${subject(step, 'The runtime')} cancels `, ...mention(task), '.'],
        'It leaves its queue without running.',
      ];
    case 'ready':
      if (task.queue === 'input') return [['The user acts: ', code(labelOf(task)), '.'], termsOf('input').rule];
      return [[...mention(task, 'The'), ' is ready to run.'], termsOf(task.queue).rule];
    case 'jobStarted': {
      const waited = step.ms - run.steps[task.scheduledAt].ms;
      const why = task.job?.waits ? `It waited ${milliseconds(waited)} for a free thread.` : termsOf('pool').rule;
      return [[`${thread} takes up `, ...job, '.'], why];
    }
    case 'jobFinished':
      return [[`${thread} finishes `, ...job, '.'], 'The thread is free again. The callback waits for the poll phase.'];
    case 'ref':
      return [[...mention(task, 'The'), ' keeps the process alive again.'], 'That is what `ref()` does.'];
    default:
      return [
        [...mention(task, 'The'), ' no longer keeps the process alive.'],
        'After `unref()`, it runs only if other work keeps the loop turning.',
      ];
  }
}

function tell(run: Run, at: number): Telling {
  const step = run.steps[at];
  const { kind, task, running, text = '' } = step;
  if (isOutput(step)) {
    const stream = kind === 'output' ? '' : ' on stderr';
    const what = `${subject(step, 'The runtime')} prints ${quoted(text.trim().split('\n', 1)[0])}${stream}.`;
    if (!running) return [[what], ''];
    const { cause } = running;
    const by = cause && cause.role !== 'handle' && !cause.isInternal ? [', which ', ...mention(cause), ' queued'] : [];
    return [[what], ['This is part of ', ...mention(running), ...by, '.']];
  }
  if (kind === 'phase') return entersPhase(step);
  if (kind === 'sleep') return sleeps(run, at);
  if (kind === 'network') return [[`Network: ${text}.`], task ? ['This is on ', ...mention(task), '.'] : ''];
  return task ? tellOfTask(run, at, task) : ends(run);
}

export function narration(player: Player): View {
  return {
    show() {
      const { run, at, step } = player;
      const [what, why] = tell(run, at);
      const panel = byId('narration');
      panel.className = toneOf(step.task ?? step.running);
      panel.ariaLive = player.isPlaying ? 'off' : 'polite';
      fill(byId('what'), run.queues.length > 1 && `${loopName(step.loop)}: `, ...what);
      fill(byId('why'), ...(typeof why === 'string' ? prose(why) : why));
    },
  };
}
