// What sim/report/recording.cpp and report.cpp write into the page. A reference is an index, and -1 is none.

type TextIndex = number;
type FrameIndex = number;
type TaskIndex = number;

export type FrameRow = [name: TextIndex, file: TextIndex, line: number, caller: FrameIndex];

/** One stay in a queue: each round of an interval has its own. */
export type TaskRow = [
  role: TextIndex,
  queue: TextIndex,
  label: TextIndex,
  callback: FrameIndex,
  origin: FrameIndex,
  cause: TaskIndex,
  dueMs: number,
  isInternal: boolean,
];

/** `value` is a text for output and the network, a thread for a job, and a priority for `ready`. */
export type EventRow = [
  kind: TextIndex,
  ms: number,
  loop: number,
  phase: TextIndex,
  turn: number,
  task: TaskIndex,
  stack: FrameIndex,
  value: number,
];

/** A queue just after an event changed it. */
export type QueueRow = [event: number, queue: TextIndex, size: number, ...front: TaskIndex[]];

export interface TraceData {
  texts: string[];
  frames: FrameRow[];
  tasks: TaskRow[];
  events: EventRow[];
  queues: QueueRow[];
  /** The run went on beyond these events. */
  isCut: boolean;
}

export interface OrderData {
  trace: TraceData;
  ending: 'exited' | 'until' | 'stopped';
  message: string;
  exitCode: number;
  endMs: number;
  poolSize: number;
  /** These two are empty for the default order. */
  difference: string;
  causes: string[];
  replay: string;
}

export interface ReportData {
  file: string;
  description: string;
  runtime: string;
  isBrowser: boolean;
  /** False for Node 10, which drains ticks and microtasks only after a batch of callbacks. */
  drainsAfterEach: boolean;
  sources: { name: string; text: string | null }[];
  orders: OrderData[];
  firstOrder: number;
  ordersFound: number;
  /** Why there may be more orders than were found. */
  shortfall: string;
}
