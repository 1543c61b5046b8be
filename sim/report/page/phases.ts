import { byId, element, fill, markCurrent } from './dom';
import { stageGroups } from './glossary';
import { loopName } from './naming';
import { grouped } from './numbers';
import type { Player, View } from './player';
import { report } from './report';
import { focusOf, type Step } from './run';

/** The phase, and beside it the ticks or microtasks if they are being drained. */
function litStages(step: Step): string[] {
  const task = step.running || step.kind === 'finished' ? focusOf(step) : undefined;
  const queue = task?.queue || task?.outer?.queue;
  const draining = queue === 'ticks' || queue === 'microtasks' ? [queue] : [];
  if (report.isBrowser) {
    if (draining.length > 0 && !task?.outer) return draining;
    return [step.phase === 'main' || (step.kind === 'ready' && !step.running) ? 'task' : step.phase, ...draining];
  }
  if (step.phase === 'sleep') return ['poll'];
  return [step.kind === 'end' ? 'exit' : step.phase, ...draining];
}

export function phases(player: Player): View {
  const boxes = new Map<string, HTMLElement>();
  const turn = element('span', '');
  const groups = stageGroups.map(({ title, isCycle, stages }) => {
    for (const { name, hint, tone } of stages) {
      boxes.set(name, element('li', `stage ${tone}`, element('span', '', name), element('small', '', hint)));
    }
    const list = element('ol', '', ...stages.map(({ name }) => boxes.get(name)));
    return element('div', `stage-group ${isCycle ? 'cycle' : ''}`, element('h2', '', title, isCycle && turn), list);
  });
  fill(byId('phases'), ...groups);
  return {
    show() {
      const { run, step } = player;
      const hasExited = step.kind !== 'end' || (run.order.ending === 'exited' && !run.order.trace.isCut);
      const lit = hasExited ? litStages(step) : [];
      for (const [name, box] of boxes) markCurrent(box, lit.includes(name));
      const whose = run.queues.length > 1 ? ` · ${loopName(step.loop)}` : '';
      turn.textContent = `${whose}${step.turn > 0 ? ` · turn ${grouped(step.turn)}` : ''}`;
    },
  };
}
