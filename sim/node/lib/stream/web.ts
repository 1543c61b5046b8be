import * as streams from '../internal/web_streams';

const isClass = ([name]: [string, unknown]) => /^[A-Z]/.test(name);

export default Object.assign(
  {},
  ...Object.entries(streams)
    .filter(isClass)
    .map(([name, Class]) => ({ [name]: Class })),
);
