// Atomics.waitAsync settles in a task of V8's, which Node runs in the poll phase. It keeps no loop alive.

import type { Wait } from './atomics';
import { clearTimeout, setUnrefTimeout } from './timers';
import { Endpoint } from './workers/endpoint';

const native = binding('atomics');
const threads = binding('threads');
const longestTimer = 2 ** 31 - 1;

export function beginWait({ array, index, value, ms }: Wait): Promise<string> | undefined {
  const [id, unused] = threads.openChannel();
  let settle: (result: string) => void;
  const finish = (result?: string) => {
    clearTimeout(timer);
    endpoint.close();
    threads.close(unused);
    if (result) settle(result);
  };
  const endpoint = new Endpoint(id, { onEnd: () => finish('ok') }, '', 'putFirst');
  const isWaiting = native.beginWaiting(array, index, value, id);
  const expire = () => native.stopWaiting(array, index, id) && finish('timed-out');
  const timer = isWaiting && ms <= longestTimer ? setUnrefTimeout(expire, Math.ceil(ms)) : undefined;
  if (!isWaiting) return void finish();
  endpoint.listen('end');
  return new Promise((resolve) => (settle = resolve));
}
