export interface Utilization {
  idle: number;
  active: number;
  utilization: number;
}

/** Since the loop started, since an earlier reading, or between two readings. */
export function eventLoopUtilization(first?: Utilization, second?: Utilization): Utilization {
  const times = binding('health').loopTimes();
  if (!times) return { idle: 0, active: 0, utilization: 0 };
  const [end, start] = first && second ? [first, second] : [{ idle: times[0], active: times[1] }, first];
  const idle = end.idle - (start?.idle ?? 0);
  const active = end.active - (start?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) };
}
