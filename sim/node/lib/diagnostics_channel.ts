import { Channel, channel, hasSubscribers } from './internal/diagnostics/channel';
import { TracingChannel } from './internal/diagnostics/tracing';

export default {
  channel,
  hasSubscribers,
  subscribe: (name: unknown, subscriber: unknown): void => channel(name).subscribe(subscriber),
  tracingChannel: (source: unknown): TracingChannel => new TracingChannel(source),
  unsubscribe: (name: unknown, subscriber: unknown): boolean => channel(name).unsubscribe(subscriber),
  Channel,
};
