// A 2D context that takes drawing and asks for a frame. There are no pixels, so nothing can be read back.
import { ownProxy, withOnly } from '../internal/surface';
import { fail } from './checked_mutation';
import { host } from './host';
import { failed, requireArguments } from './idl';
import { colours } from './interfaces/style_values';
import { perNode, words } from './tree';
import { nodeKey, wrap, Wrapper } from './wrappers';

const owner = 'CanvasRenderingContext2D';

// With the number of arguments that each needs.
const painting = words('clearRect/4 fill/0 fillRect/4 fillText/3 stroke/0 strokeRect/4 strokeText/3');
const preparing = words(`arc/5 beginPath/0 bezierCurveTo/6 clip/0 closePath/0 createLinearGradient/4 lineTo/2 moveTo/2
  quadraticCurveTo/4 rect/4 resetTransform/0 restore/0 rotate/1 save/0 scale/2 setLineDash/1 setTransform/0 transform/6
  translate/2`);

/** Converting it neither throws nor runs the program's code. */
const isInert = (value: unknown) => value === null || /^(?:number|string|boolean|undefined)$/.test(typeof value);
const isFillRule = ([rule = 'nonzero', ...rest]: unknown[]) =>
  (rule === 'nonzero' || rule === 'evenodd') && !rest.length;

/** What Chrome is sure to take, where that is less than any inert values. */
const takes: Record<string, ((args: unknown[]) => boolean) | undefined> = {
  clip: isFillRule,
  fill: isFillRule,
  stroke: (args) => args.length === 0,
  setLineDash: ([lengths]) => Array.isArray(lengths) && lengths.every(isInert),
  setTransform: (args) => (args.length === 0 || args.length === 6) && args.every(isInert),
  createLinearGradient: (args) => args.every(Number.isFinite),
};

const amount = String.raw`\s*-?(?:\d*\.\d+|\d+)(?:e[-+]?\d+)?`;
const colour = new RegExp(
  String.raw`^(?:#(?:[\da-f]{3,4}){1,2}(?<!#.{7})|(?:rgba?\(${amount}(?:,${amount}){2}|hsla?\(${amount}(?:,${amount}%){2})(?:,${amount})?\))$`,
  'i',
);

function addColorStop(offset: unknown, given: unknown): void {
  const isColour = typeof given === 'string' && (colours.includes(given) || colour.test(given));
  if (!isColour || typeof offset !== 'number' || !(offset >= 0 && offset <= 1))
    host.refuse('CanvasGradient.addColorStop with these arguments');
}

function check(name: string, needed: number, args: unknown[]): void {
  requireArguments(args.length, needed, failed(name, owner));
  if (!(takes[name]?.(args) ?? args.every(isInert))) host.refuse(`${owner}.${name} with these arguments`);
  const numbers = name === 'arc' ? args.slice(0, needed).map(Number) : [];
  if (numbers[2] < 0 && numbers.every(Number.isFinite))
    fail(failed(name, owner), 'IndexSize', `The radius provided (${Number(numbers[2].toPrecision(6))}) is negative.`);
}

const contextOf = perNode((canvas) => {
  const members: Record<PropertyKey, unknown> = { __proto__: null, canvas: wrap(canvas) };
  for (const method of [...painting, ...preparing]) {
    const [name, needed] = method.split('/');
    const paints = painting.includes(method);
    members[name] = (...args: unknown[]) => {
      check(name, Number(needed), args);
      if (paints && canvas.isConnected) canvas.document.browsing?.invalidate(canvas, [canvas]);
      return name === 'createLinearGradient' ? withOnly({ addColorStop }, 'CanvasGradient') : undefined;
    };
  }
  const refuse = (key: PropertyKey) => host.refuse(`${owner}.${String(key)}`);
  return ownProxy(members, {
    get: (_, key) => (key in members || key === 'then' ? members[key] : refuse(key)),
    has: (_, key) => key in members || refuse(key),
    set: (_, key, value) => !(key in members) || (key !== 'canvas' && Reflect.set(members, key, value)),
    ownKeys: () => host.refuse(`listing a ${owner}`),
  });
});

export class CanvasMembers extends Wrapper {
  getContext(kind: unknown) {
    return kind === '2d' ? contextOf(this[nodeKey]) : host.refuse(`a canvas's ${kind} context`);
  }
}
