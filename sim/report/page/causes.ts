import { button, byId, element, refill } from './dom';
import { toneOf } from './glossary';
import { placeName, titleOf } from './naming';
import { milliseconds } from './numbers';
import type { Player, View } from './player';
import { focusOf, type Task } from './run';

const mostCauses = 12;

function cause(player: Player, task: Task): HTMLElement {
  const when = milliseconds(player.run.steps[task.scheduledAt].ms);
  const link = button(
    `cause ${toneOf(task)}`,
    'Go to where it was scheduled',
    () => player.goTo(task.scheduledAt),
    element('span', 'link', titleOf(task)),
    task.role !== 'main' && element('small', '', [placeName(task.origin), when].filter(Boolean).join(' · ')),
  );
  return element('li', '', link);
}

/** The callback, the one that scheduled it, and so on back to the main script. */
export const causes = (player: Player): View => ({
  show() {
    const rows: HTMLElement[] = [];
    let task = focusOf(player.step);
    for (; task && rows.length < mostCauses; task = task.cause) {
      if (rows.length === 0 || player.showsInternals || !task.isInternal) rows.push(cause(player, task));
    }
    refill(byId('causes'), element('ol', '', ...rows), task && element('small', '', 'and more before that'));
  },
});
