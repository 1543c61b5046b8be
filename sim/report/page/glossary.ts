// What the page says of each queue and phase. The keys are the names in sim/trace/names.cpp.
import { report } from './report';
import type { Task } from './run';

export interface QueueTerms {
  title: string;
  /** What feeds it. */
  hint: string;
  /** The class that gives its colour. */
  tone: string;
  /** What a member is called, after its label. */
  noun: string;
  /** When its members run. */
  rule: string;
}

const drained = report.drainsAfterEach
  ? 'as soon as the running callback returns'
  : 'once the current batch of callbacks is over (the rule in Node 10)';
const taskRule = 'The loop runs one task at a time, and all microtasks after each.';

const terms = (title: string, hint: string, tone: string, noun: string, rule: string): QueueTerms => ({
  title,
  hint,
  tone,
  noun,
  rule,
});

// prettier-ignore
const nodeQueues: Record<string, QueueTerms> = {
  ticks: terms('Ticks', 'process.nextTick', 'tick', 'callback',
    `Ticks run ${drained}, ahead of microtasks. One that a microtask queues waits until no microtask is left.`),
  microtasks: terms('Microtasks', 'then, await', 'microtask', 'microtask',
    'Microtasks run after the ticks, in order, until none is left, new ones included. Only then can the loop move on.'),
  timers: terms('Timers', 'setTimeout', 'timer', 'timer',
    'A delay is only a minimum: a timer runs in the first timers phase after it is due.'),
  pending: terms('Pending', 'deferred I/O', 'io', 'callback',
    'The pending phase runs I/O callbacks that were put off, such as those of writes that ended at once.'),
  'I/O': terms('I/O', 'for the poll phase', 'io', 'callback',
    'The poll phase runs the callbacks of I/O that has finished.'),
  immediates: terms('Immediates', 'setImmediate', 'immediate', 'callback',
    'Immediates run in the check phase, just after poll. One that is queued during that phase waits a whole turn.'),
  closing: terms('Closing', "'close' events", 'close', 'callback',
    'Close callbacks run in the last phase of a turn, the newest first.'),
  ports: terms('Messages', 'MessagePort', 'io', 'callback', 'Messages are delivered in the poll phase.'),
  pool: terms('Pool', '', 'pool', 'callback',
    'The work is done on a pool thread while the loop goes on. Its callback runs in a poll phase afterwards.'),
};

// prettier-ignore
const browserQueues: Record<string, QueueTerms> = {
  microtasks: terms('Microtasks', 'then, await', 'microtask', 'microtask',
    'Microtasks run whenever the call stack empties, until none is left. Tasks and rendering wait for them.'),
  input: terms('Input', 'from the user', 'input', 'task',
    "A user's input is a task that goes ahead of other tasks, but it cannot interrupt one."),
  timers: terms('Timers', 'setTimeout', 'timer', 'timer',
    'A delay is only a minimum: a timer becomes a task when it is due, and then waits its turn.'),
  messages: terms('Messages', 'postMessage', 'task', 'task', taskRule),
  ports: terms('Ports', 'MessageChannel', 'task', 'task', taskRule),
  broadcasts: terms('Broadcasts', 'BroadcastChannel', 'task', 'task', taskRule),
  scheduler: terms('Scheduler', 'postTask, yield', 'task', 'task', 'Posted tasks run by priority, and then by age.'),
  DOM: terms('DOM tasks', 'parsing, load', 'task', 'task', taskRule),
  network: terms('Network', 'fetch, scripts', 'task', 'task', taskRule),
  'animation frames': terms('Frame', 'animation frames', 'frame', 'callback',
    'Animation frame callbacks run together, just before the next frame is drawn.'),
  'idle callbacks': terms('Idle', 'idle callbacks', 'idle', 'callback',
    'Idle callbacks run only when no task is ready.'),
};

const queues = report.isBrowser ? browserQueues : nodeQueues;

/** In the order of the panel. */
export const queueNames = Object.keys(queues);
/** These are shown even if the program never uses them. */
export const basicQueues = report.isBrowser
  ? ['microtasks', 'timers', 'animation frames']
  : ['ticks', 'microtasks', 'timers', 'immediates'];

export const termsOf = (queue: string) =>
  queues[queue] ?? terms(queue, '', queue ? 'task' : 'script', 'callback', queue ? taskRule : '');
export const toneOf = (task?: Task) => (task ? termsOf(task.queue).tone : 'script');

export interface Stage {
  name: string;
  hint: string;
  tone: string;
}

export interface StageGroup {
  title: string;
  isCycle?: boolean;
  stages: Stage[];
}

const stage = (name: string, hint: string, tone: string): Stage => ({ name, hint, tone });

const nodeStages: StageGroup[] = [
  { title: 'First', stages: [stage('main', 'the script', 'script')] },
  {
    title: 'The loop',
    isCycle: true,
    stages: [
      stage('timers', 'those that are due', 'timer'),
      stage('pending', 'deferred I/O', 'io'),
      stage('poll', 'waits; I/O callbacks', 'io'),
      stage('check', 'immediates', 'immediate'),
      stage('close', 'close callbacks', 'close'),
    ],
  },
  { title: 'Last', stages: [stage('exit', 'no work left', 'script')] },
  {
    title: report.drainsAfterEach ? 'After every callback' : 'After every batch',
    stages: [stage('ticks', 'all of them', 'tick'), stage('microtasks', 'all of them', 'microtask')],
  },
];

const browserStages: StageGroup[] = [
  {
    title: 'The loop',
    isCycle: true,
    stages: [
      stage('task', 'one: a script, timer or event', 'task'),
      stage('microtasks', 'all, whenever the stack empties', 'microtask'),
      stage('render', 'if a frame is due', 'frame'),
      stage('idle', 'if no task is ready', 'idle'),
      stage('sleep', 'until there is work', 'script'),
    ],
  },
];

export const stageGroups = report.isBrowser ? browserStages : nodeStages;
