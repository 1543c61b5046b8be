import { button, byId, element, fill } from './dom';
import { toneOf } from './glossary';
import { labelOf, nicknameOf, placeName } from './naming';
import { milliseconds } from './numbers';
import type { Player, View } from './player';
import { focusOf, type Step, type Task } from './run';

const mostCauses = 12;

const call = (tone: string, name: string, note: string) =>
  element('li', `call ${tone}`, element('code', '', name), element('small', '', note));

function calls({ stack, running, kind }: Step): HTMLElement[] {
  const rows: HTMLElement[] = [];
  for (let frame = kind === 'started' ? running?.callback : stack; frame; frame = frame.caller) {
    const isTopLevel = !frame.caller && running?.role === 'main';
    rows.push(call(toneOf(running), frame.name || (isTopLevel ? '(top level)' : '(anonymous)'), placeName(frame)));
  }
  for (let task = running; task; task = task.outer)
    rows.push(call(toneOf(task), labelOf(task), 'called by the runtime'));
  return rows;
}

function cause(player: Player, task: Task): HTMLElement {
  const when = milliseconds(player.run.steps[task.scheduledAt].ms);
  const link = button(
    `cause ${toneOf(task)}`,
    'Go to where it was scheduled',
    () => player.goTo(task.scheduledAt),
    element('span', 'link', `${labelOf(task)} ${task.role === 'main' ? '' : nicknameOf(task)}`),
    element('small', '', [placeName(task.origin), when].filter(Boolean).join(' · ')),
  );
  return element('li', '', link);
}

export function stack(player: Player): View {
  const panel = byId('stack');
  return {
    show() {
      const rows = calls(player.step);
      const causes: HTMLElement[] = [];
      let task = focusOf(player.step);
      for (; task && causes.length < mostCauses; task = task.cause) causes.push(cause(player, task));
      const hasCauses = causes.length > 1;
      const hadFocus = panel.contains(document.activeElement);
      fill(
        panel,
        rows.length > 0 ? element('ol', 'calls', ...rows) : element('small', '', 'Empty: no JavaScript is running.'),
        hasCauses && element('h3', '', 'Each was scheduled by the one below it'),
        hasCauses && element('ol', 'causes', ...causes),
        task && element('small', '', 'and more before that'),
      );
      if (hadFocus) panel.focus({ preventScroll: true });
    },
  };
}
