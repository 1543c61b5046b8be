// Five channels that tell the story of one call.
import { invalidArgType } from '../errors';
import { profile } from '../profile';
import { rejected, resolved, then } from '../promises';
import { refuse } from '../refuse';
import { validateFunction } from '../validate';
import { Channel, channel } from './channel';

const { apply } = Reflect;
const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'] as const;

type ByStage = Partial<Record<(typeof stages)[number], unknown>>;
type Story = { result?: unknown; error?: unknown };

export class TracingChannel {
  declare readonly start: Channel;
  declare readonly end: Channel;
  declare readonly asyncStart: Channel;
  declare readonly asyncEnd: Channel;
  declare readonly error: Channel;

  constructor(source: unknown) {
    if (typeof source !== 'string' && (typeof source !== 'object' || source === null))
      throw invalidArgType('nameOrChannels', 'of type string or an instance of TracingChannel or Object', source);
    for (const stage of stages) {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${stage}`) : (source as ByStage)[stage];
      if (!(value instanceof Channel)) throw invalidArgType(`nameOrChannels.${stage}`, 'an instance of Channel', value);
      Object.defineProperty(this, stage, { value });
    }
  }

  get hasSubscribers(): boolean {
    return stages.some((stage) => this[stage].hasSubscribers);
  }

  subscribe(subscribers: ByStage): void {
    for (const stage of stages) if (subscribers[stage]) this[stage].subscribe(subscribers[stage]);
  }

  unsubscribe(subscribers: ByStage): boolean {
    return stages.filter((stage) => subscribers[stage] && !this[stage].unsubscribe(subscribers[stage])).length === 0;
  }

  traceSync(action: Callback, story: Story = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return apply(action, receiver, args);
    return this.#traceCall(story, () => (story.result = apply(action, receiver, args)));
  }

  tracePromise(action: Callback, story: Story = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return apply(action, receiver, args);
    const onValue = (result: unknown): unknown => {
      story.result = result;
      this.#traceSettling(story);
      return result;
    };
    const onError = (error: unknown): unknown => {
      this.#fail(story, error);
      this.#traceSettling(story);
      if (profile.tracingUsesScopes) throw error;
      return rejected(error);
    };
    return this.#traceCall(story, () => {
      const result = apply(action, receiver, args);
      if (result instanceof Promise) return then(result, onValue, onError);
      if (profile.tracingUsesScopes) refuse('tracePromise of a function that returns no native promise');
      return then(resolved(result), onValue, onError);
    });
  }

  traceCallback(action: Callback, position = -1, story: Story = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return apply(action, receiver, args);
    const [callback] = args.slice(position);
    validateFunction(callback, 'callback');
    const traceAnswer = (caller: unknown, answer: unknown[]): void => {
      if (answer[0]) this.#fail(story, answer[0]);
      else story.result = answer[1];
      this.#traceContinuation(story, () => apply(callback, caller, answer));
    };
    args.splice(position, 1, function (this: unknown, ...answer: unknown[]) {
      traceAnswer(this, answer);
    });
    return this.#traceCall(story, () => apply(action, receiver, args));
  }

  #fail(story: Story, error: unknown): void {
    story.error = error;
    this.error.publish(story);
  }

  #traceCall(story: Story, call: () => unknown): unknown {
    return this.start.runStores(story, () => {
      try {
        return call();
      } catch (error) {
        this.#fail(story, error);
        throw error;
      } finally {
        this.end.publish(story);
      }
    });
  }

  #traceContinuation(story: Story, proceed: () => unknown): void {
    this.asyncStart.runStores(story, () => {
      try {
        proceed();
      } finally {
        this.asyncEnd.publish(story);
      }
    });
  }

  #traceSettling(story: Story): void {
    if (profile.tracingUsesScopes) return this.#traceContinuation(story, () => {});
    this.asyncStart.publish(story);
    this.asyncEnd.publish(story);
  }
}
