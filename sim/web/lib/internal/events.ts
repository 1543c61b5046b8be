// The events that carry a few fields and nothing else.
import { Event, type EventInit } from '../dom/event';
import { exposeInterface } from '../dom/idl';

type WithFields<Fields> = new (type: string, init?: EventInit & Partial<Fields>) => Event & Readonly<Fields>;

function eventClass<Fields extends object>(name: string, defaults: Fields): WithFields<Fields> {
  const keys = Object.keys(defaults) as (keyof Fields)[];
  const type = class extends Event {
    readonly #fields = { ...defaults };

    constructor(type: string, init?: EventInit & Partial<Fields>) {
      super(type, init);
      for (const key of keys) if (init?.[key] !== undefined) this.#fields[key] = init[key] as Fields[keyof Fields];
    }

    static {
      for (const key of keys) {
        Object.defineProperty(this.prototype, key, {
          configurable: true,
          get() {
            return this.#fields[key];
          },
        });
      }
    }
  };
  exposeInterface(Object.defineProperty(type, 'name', { value: name }));
  return type as unknown as WithFields<Fields>;
}

const anything = undefined as unknown;

export const ErrorEvent = eventClass('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: anything });
export const ProgressEvent = eventClass('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 });
export const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', { promise: anything, reason: anything });
export const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', { previousPriority: '' });
export const MessageEvent = eventClass('MessageEvent', {
  data: null as unknown,
  origin: '',
  lastEventId: '',
  source: null as unknown,
  ports: Object.freeze([]) as readonly unknown[],
  userActivation: null,
});
