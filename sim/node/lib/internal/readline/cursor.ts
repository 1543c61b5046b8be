// The escape sequences that move a terminal's cursor and clear its screen.
import { codedError, invalidArgValue } from '../errors';
import type { Writable } from '../stream/types';
import { nextTick } from '../ticks';
import { validateFunction } from '../validate';

type Target = Writable | null | undefined;

function send(stream: Target, commands: string[], done?: unknown): boolean {
  if (done !== undefined) validateFunction(done, 'callback');
  if (stream && commands.length > 0) return stream.write(commands.map((command) => `\x1b[${command}`).join(''), done);
  if (done) nextTick(done, null);
  return true;
}

export const clearLine = (stream: Target, side: number, done?: Callback): boolean =>
  send(stream, [side < 0 ? '1K' : side > 0 ? '0K' : '2K'], done);

export const clearScreenDown = (stream: Target, done?: Callback): boolean => send(stream, ['0J'], done);

export function cursorTo(stream: Target, x: unknown, y?: unknown, done?: unknown): boolean {
  if (typeof y === 'function') return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw invalidArgValue('x', x);
  if (Number.isNaN(y)) throw invalidArgValue('y', y);
  if (typeof x === 'number') return send(stream, [typeof y === 'number' ? `${y + 1};${x + 1}H` : `${x + 1}G`], done);
  if (!stream || typeof y !== 'number') return send(stream, [], done);
  throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
}

const steps = (count: number, back: string, forth: string): string[] =>
  count ? [`${Math.abs(count)}${count < 0 ? back : forth}`] : [];

export const moveCursor = (stream: Target, dx: number, dy: number, done?: Callback): boolean =>
  send(stream, [...steps(dx, 'D', 'C'), ...steps(dy, 'A', 'B')], done);
