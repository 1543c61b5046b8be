import { byId, element, fill } from './dom';
import { toneOf } from './glossary';
import { labelOf, placeName } from './naming';
import type { Player, View } from './player';
import type { Step } from './run';

const call = (tone: string, name: string, note: string) =>
  element('li', `call ${tone}`, element('code', '', name), element('small', '', note));

function calls({ stack, running, kind }: Step): HTMLElement[] {
  const rows: HTMLElement[] = [];
  for (let frame = kind === 'started' ? running?.callback : stack; frame; frame = frame.caller) {
    const isTopLevel = !frame.caller && (running?.role === 'main' || running?.role === 'module');
    rows.push(call(toneOf(running), frame.name || (isTopLevel ? '(top level)' : '(anonymous)'), placeName(frame)));
  }
  for (let task = running; task; task = task.outer) rows.push(call(toneOf(task), labelOf(task), 'run by the runtime'));
  return rows;
}

export const stack = (player: Player): View => ({
  show() {
    const rows = calls(player.step);
    fill(
      byId('stack'),
      rows.length ? element('ol', '', ...rows) : element('small', '', 'Empty: no JavaScript is running.'),
    );
  },
});
