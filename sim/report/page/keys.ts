import { byId } from './dom';
import type { Orders } from './orders';
import type { Player } from './player';
import { focusOf, isOutput } from './run';
import type { Timeline } from './timeline';

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLSelectElement) return key === ' ' || key === 'Home' || key === 'End';
  return target instanceof HTMLElement && key === ' ' && target.matches('button:focus-visible, [type=checkbox]');
}

export function listenToKeys(player: Player, orders: Orders, timeline: Timeline): void {
  const help = byId<HTMLDialogElement>('help');
  const move = (direction: 1 | -1) => (event: KeyboardEvent) =>
    player.move(direction, (step) => !event.shiftKey || step.kind === 'started');
  const actions: Record<string, (event: KeyboardEvent) => void> = {
    arrowright: move(1),
    arrowleft: move(-1),
    ']': () => player.move(1, isOutput),
    '[': () => player.move(-1, isOutput),
    home: () => player.goTo(0),
    end: () => player.goTo(player.run.lastStep),
    ' ': () => player.togglePlay(),
    c: () => player.goTo(focusOf(player.step)?.scheduledAt ?? player.at),
    o: () => orders.chooseNext(),
    d: () => orders.goToParting(),
    '+': () => timeline.zoom(2),
    '=': () => timeline.zoom(2),
    '-': () => timeline.zoom(1 / 2),
    '0': () => timeline.zoom(0),
    '?': () => help.showModal(),
  };
  byId('help-button').addEventListener('click', () => help.showModal());
  addEventListener('keydown', (event) => {
    const action = actions[event.key.toLowerCase()];
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (!action || isShortcut || help.open || isTaken(event)) return;
    event.preventDefault();
    action(event);
  });
}
