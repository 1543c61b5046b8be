import { byId, element, fill, markCurrent } from './dom';
import { toneOf } from './glossary';
import { highlighted } from './highlight';
import { LongList } from './long_list';
import type { Player, View } from './player';
import { report } from './report';
import { focusOf, type Frame, type Step } from './run';

const known = (frame?: Frame) => (frame?.line ? frame : undefined);
const currentPlace = (step: Step) => known(step.kind === 'started' ? step.task?.callback : step.stack);
const originOf = (step: Step) => known((step.kind === 'scheduled' && !step.stack ? step.task : focusOf(step))?.origin);

export function source(player: Player): View {
  const list = new LongList(byId('source'));
  const picker = byId<HTMLSelectElement>('source-name');
  fill(picker, ...report.sources.map(({ name }) => element('option', '', name)));
  picker.hidden = report.sources.length < 2;

  function open(index: number): void {
    const { name, text } = report.sources[index];
    const lines = (text ?? '(This file is not in the page.)').replace(/\n$/, '').split('\n');
    const isOn = (frame: Frame | undefined, line: number) => frame?.file === name && frame.line === line + 1;
    picker.selectedIndex = index;
    list.setRows({
      count: lines.length,
      make: (line) =>
        element(
          'div',
          '',
          element('span', 'number', String(line + 1)),
          element('span', 'text', ...highlighted(lines[line])),
        ),
      mark(row, line) {
        const { step } = player;
        const isCurrent = isOn(currentPlace(step), line);
        const isOrigin = isOn(originOf(step), line);
        row.className = `row ${toneOf(step.running ?? step.task)} ${isOrigin ? 'origin' : ''}`;
        markCurrent(row, isCurrent);
      },
    });
    list.draw();
  }

  open(0);
  picker.addEventListener('change', () => open(picker.selectedIndex));
  return {
    show() {
      const place = currentPlace(player.step) ?? originOf(player.step);
      const index = report.sources.findIndex(({ name }) => name === place?.file);
      if (place && index >= 0) {
        if (index !== picker.selectedIndex) open(index);
        list.reveal(place.line - 1);
      }
      list.draw();
    },
  };
}
