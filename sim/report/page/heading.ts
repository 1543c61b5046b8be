import { byId } from './dom';
import { counted, milliseconds } from './numbers';
import type { Player, View } from './player';
import { report } from './report';
import type { Run } from './run';

/** Whatever keeps the page from being the whole story. */
function caveats({ order, steps, lastStep }: Run): string[] {
  const held = `${counted(order.trace.events.length, 'event')}, up to ${milliseconds(steps[lastStep].ms)}`;
  return [
    order.trace.isCut && `This page holds only the first ${held}. The run goes on until ${milliseconds(order.endMs)}.`,
    order.message && `The run was stopped: ${order.message}`,
    report.orders.length === 1 && report.ordersFound > 1 && 'A race can change this output: see loopsim explore.',
    report.ordersFound === 1 && report.shortfall && `There may be other orders: ${report.shortfall}.`,
  ].filter((text): text is string => Boolean(text));
}

export function heading(player: Player): View {
  document.title = `${report.file} · loopsim`;
  byId('file').textContent = report.file;
  byId('runtime').textContent = report.runtime;
  byId('description').textContent = report.description;
  return {
    open() {
      const notice = byId('notice');
      notice.textContent = caveats(player.run).join(' ');
      notice.hidden = notice.textContent === '';
    },
  };
}
