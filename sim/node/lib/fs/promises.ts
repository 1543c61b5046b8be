import { constants, formsOf } from '../internal/file_reads';
import { queueTrips } from '../internal/pool';

export default {
  ...formsOf((operation) => async (path: unknown, options?: unknown) => {
    const { trips, error, value } = operation(path, options);
    await new Promise<void>((done) => queueTrips(trips, 'FSReqPromise', done));
    if (error) throw error;
    return value;
  }),
  constants,
};
