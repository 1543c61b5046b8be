import { button, byId, element, markCurrent } from './dom';
import { toneOf } from './glossary';
import { LongList } from './long_list';
import { labelOf } from './naming';
import { countWhile } from './numbers';
import type { Player, View } from './player';
import type { OutputLine } from './run';

const longestLine = 2000;

function lineRow(player: Player, { text, printedAt }: OutputLine): HTMLElement {
  const { running } = player.run.steps[printedAt];
  const shown = text.length > longestLine ? `${text.slice(0, longestLine)}…` : text || ' ';
  return element(
    'div',
    '',
    button('text', 'Go to where it is printed', () => player.goTo(printedAt), shown),
    running &&
      button(
        `tag ${toneOf(running)}`,
        `Go to where ${labelOf(running)} was scheduled`,
        () => player.goTo(running.scheduledAt),
        labelOf(running),
      ),
  );
}

/** Lines that are yet to be printed are shown too, set apart, so that any line can be clicked. */
export function consoleView(player: Player): View {
  const list = new LongList(byId('console'));
  return {
    open({ lines }) {
      const usual = player.runOf(0).lines;
      list.setRows({
        count: lines.length,
        make: (index) => lineRow(player, lines[index]),
        mark(row, index) {
          const { printedAt, isError, text } = lines[index];
          row.classList.add('row');
          row.classList.toggle('error', isError);
          row.classList.toggle('differs', text !== usual[index]?.text);
          row.classList.toggle('ahead', printedAt > player.at);
          row.children[0].ariaDescription = printedAt > player.at ? 'not printed yet' : null;
          markCurrent(row, printedAt === player.at);
        },
      });
    },
    show() {
      const { lines } = player.run;
      const last = countWhile(lines, (line) => line.printedAt <= player.at) - 1;
      const first = countWhile(lines, (line) => line.printedAt < player.at);
      list.reveal(Math.max(0, Math.min(first, last)), last);
      list.draw();
    },
  };
}
