import { byId } from './dom';
import { grouped, milliseconds } from './numbers';
import type { Player, View } from './player';

export function controls(player: Player): View {
  const scrubber = byId<HTMLInputElement>('scrubber');
  const speed = byId<HTMLSelectElement>('speed');
  const internals = byId<HTMLInputElement>('internals');
  byId('first').addEventListener('click', () => player.goTo(0));
  byId('back').addEventListener('click', () => player.move(-1));
  byId('next').addEventListener('click', () => player.move(1));
  byId('last').addEventListener('click', () => player.goTo(player.run.lastStep));
  byId('play').addEventListener('click', () => player.togglePlay());
  scrubber.addEventListener('input', () => player.goTo(scrubber.valueAsNumber));
  speed.addEventListener('change', () => (player.speed = Number(speed.value)));
  internals.addEventListener('change', () => {
    player.showsInternals = internals.checked;
    player.goTo(player.at);
  });
  return {
    open(run) {
      // So that the slider keeps its width while it is dragged.
      byId('position').style.minWidth = `${2 * grouped(run.steps.length).length + 18}ch`;
      byId('internals-label').hidden = !run.tasks.some((task) => task.isInternal);
    },
    show() {
      const { at, run, step } = player;
      const position = `Step ${grouped(at + 1)} of ${grouped(run.steps.length)} · ${milliseconds(step.ms)}`;
      scrubber.max = String(run.lastStep);
      scrubber.valueAsNumber = at;
      scrubber.ariaValueText = byId('position').textContent = position;
      byId('play').textContent = player.isPlaying ? 'Pause' : 'Play';
      // Not `disabled`, which would drop the focus.
      for (const id of ['first', 'back']) byId(id).ariaDisabled = String(at === 0);
      for (const id of ['next', 'last']) byId(id).ariaDisabled = String(at === run.lastStep);
    },
  };
}
