// A 2D context that takes drawing and asks for a frame. There are no pixels, so nothing can be read back.
import { ownProxy } from '../internal/surface';
import { fail } from './checked_mutation';
import { host } from './host';
import { failed } from './idl';
import { perNode, words } from './tree';
import { nodeKey, wrap, Wrapper } from './wrappers';

const painting = words('clearRect fill fillRect fillText stroke strokeRect strokeText');
const preparing =
  words(`beginPath bezierCurveTo clip closePath lineTo moveTo quadraticCurveTo rect resetTransform restore
  rotate save scale setLineDash setTransform transform translate`);

const contextOf = perNode((canvas) => {
  const paint = () => void (canvas.isConnected && canvas.document.browsing?.invalidate());
  const members: Record<PropertyKey, unknown> = {
    __proto__: null,
    ...Object.fromEntries(painting.map((name) => [name, paint])),
    ...Object.fromEntries(preparing.map((name) => [name, () => {}])),
    canvas: wrap(canvas),
    createLinearGradient: () => ({ addColorStop() {} }),
    arc(_x: number, _y: number, radius: number) {
      const opening = failed('arc', 'CanvasRenderingContext2D');
      if (radius < 0) fail(opening, 'IndexSize', `The radius provided (${radius}) is negative.`);
    },
  };
  return ownProxy(members, {
    get: (_, key) => members[key] ?? host.refuse(`CanvasRenderingContext2D.${String(key)}`),
    set: (_, key, value) => !(key in members) || Reflect.set(members, key, value),
  });
});

export class CanvasMembers extends Wrapper {
  getContext(kind: unknown) {
    return kind === '2d' ? contextOf(this[nodeKey]) : host.refuse(`a canvas's ${kind} context`);
  }
}
