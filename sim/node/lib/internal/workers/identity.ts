// What the parent told this thread. In a process's first thread it stays as it is here.

export const identity = {
  isMainThread: true,
  threadId: 0,
  threadName: '',
  parentPort: null as unknown,
  workerData: null as unknown,
  resourceLimits: {},
};

export const environmentData = new Map<unknown, unknown>();
export const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');
