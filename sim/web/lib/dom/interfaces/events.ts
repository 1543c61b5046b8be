// The events that only add fields to Event.
import { Event } from '../event';
import { type Interface, interfaceNamed, type Members } from '../interfaces';

type Fields = Record<string, unknown>;

const modifiers = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
const zeros = (...names: string[]) => Object.fromEntries(names.map((name) => [name, 0]));

/** Each interface's own fields, with their defaults. */
const fieldsOf: Record<string, Fields> = {
  UIEvent: { view: null, detail: 0, which: 0 },
  FocusEvent: { relatedTarget: null },
  MouseEvent: {
    ...modifiers,
    ...zeros('button', 'buttons', 'screenX', 'screenY', 'clientX', 'clientY', 'movementX', 'movementY'),
    relatedTarget: null,
  },
  PointerEvent: {
    ...zeros('pointerId', 'pressure', 'tangentialPressure', 'tiltX', 'tiltY', 'twist'),
    width: 1,
    height: 1,
    pointerType: '',
    isPrimary: false,
  },
  WheelEvent: zeros('deltaX', 'deltaY', 'deltaZ', 'deltaMode'),
  KeyboardEvent: {
    ...modifiers,
    ...zeros('location', 'keyCode', 'charCode'),
    key: '',
    code: '',
    repeat: false,
    isComposing: false,
  },
  InputEvent: { data: null, inputType: '', isComposing: false },
  CompositionEvent: { data: '' },
  SubmitEvent: { submitter: null },
  ToggleEvent: { oldState: '', newState: '' },
  PageTransitionEvent: { persisted: false },
  HashChangeEvent: { oldURL: '', newURL: '' },
  PopStateEvent: { state: null },
};

const initKey = Symbol('init');
type WithFields = Event & { [initKey]: Fields };

const modifierKeys: Record<string, string> = { Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' };

function getModifierState(this: WithFields, name: string): boolean {
  return Boolean(this[initKey][modifierKeys[name]]);
}

const isLeaving = ({ type }: Event) => type === 'mouseout' || type === 'mouseleave';

/** Fields that follow from others. The page is never scrolled. */
const derived: Record<string, Record<string, (init: Fields, event: Event) => unknown> | undefined> = {
  MouseEvent: {
    which: (init) => Number(init.button ?? 0) + 1,
    fromElement: (init, event) => (isLeaving(event) ? event.target : (init.relatedTarget ?? null)),
    toElement: (init, event) => (isLeaving(event) ? (init.relatedTarget ?? null) : event.target),
    x: (init) => init.clientX ?? 0,
    y: (init) => init.clientY ?? 0,
    pageX: (init) => init.clientX ?? 0,
    pageY: (init) => init.clientY ?? 0,
  },
  KeyboardEvent: { which: (init) => init.keyCode ?? 0 },
};

function convert(value: unknown, fallback: unknown): unknown {
  if (value === undefined) return fallback;
  if (typeof fallback === 'boolean') return Boolean(value);
  if (typeof fallback === 'string') return `${value}`;
  return typeof fallback === 'number' && typeof value !== 'object' ? Number(value) : value;
}

function construct(target: Interface, args: unknown[]): Event {
  const event: WithFields = Reflect.construct(Event, args, target);
  event[initKey] = { ...(args[1] as Fields) };
  return event;
}

export function eventMembers(name: string): Members {
  const prototype = {};
  const add = (key: string, read: (init: Fields, event: Event) => unknown) =>
    Object.defineProperty(prototype, key, {
      configurable: true,
      get() {
        return read(this[initKey], this);
      },
    });
  for (const [key, fallback] of Object.entries(fieldsOf[name])) add(key, (init) => convert(init[key], fallback));
  for (const [key, read] of Object.entries(derived[name] ?? {})) add(key, read);
  if ('ctrlKey' in prototype) Object.assign(prototype, { getModifierState });
  return { prototype, construct };
}

export const createEvent = (name: string, type: string, init: Fields): Event =>
  construct(interfaceNamed(name), [type, init]);
