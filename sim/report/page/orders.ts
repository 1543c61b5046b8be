import { byId, element, fill, type Child } from './dom';
import { code, identify, quoted } from './naming';
import { counted, grouped } from './numbers';
import { partingOf } from './parting';
import type { Player, View } from './player';
import { report } from './report';
import { isOutput, type Step } from './run';

function deed(step: Step): Child[] {
  if (isOutput(step)) return [`prints ${quoted(step.text?.trim() ?? '')}`];
  return step.task ? ['runs ', ...identify(step.task)] : ['ends'];
}

/** Lets the reader choose an order, and holds it against the default; or the default against the last one chosen. */
export class Orders implements View {
  /** The step at which the order on show parts from its rival. */
  partsAt?: number;
  private rival = 1;
  private readonly picker = byId<HTMLSelectElement>('order');

  constructor(private readonly player: Player) {
    const { orders, ordersFound, shortfall } = report;
    byId('orders').hidden = orders.length < 2;
    const some = ordersFound > orders.length ? `, the first ${orders.length} here` : '';
    byId('order-count').textContent = `A race: ${shortfall ? 'at least ' : ''}${counted(ordersFound, 'order')}${some}`;
    fill(
      this.picker,
      ...orders.map((order, index) =>
        element('option', '', `${index + 1}: ${order.difference.replace(/^line/, 'output line') || 'the default'}`),
      ),
    );
    this.picker.addEventListener('change', () => this.choose(this.picker.selectedIndex));
    byId('to-parting').addEventListener('click', () => this.goToParting());
  }

  /** What the two orders share stays on show. Beyond that, it goes back to where they part. */
  choose(order: number): void {
    const { player } = this;
    if (order === player.order) return;
    const [left, entered] = partingOf(player.run, player.runOf(order));
    if (order === 0) this.rival = player.order;
    player.open(order, player.at < left ? Math.min(player.at, entered) : entered);
  }

  chooseNext(): void {
    this.choose((this.player.order + 1) % report.orders.length);
  }

  goToParting(): void {
    byId('parting').hidden = false;
    if (this.partsAt !== undefined) this.player.goTo(this.partsAt);
  }

  open(): void {
    const { player } = this;
    if (report.orders.length < 2) return;
    this.picker.selectedIndex = player.order;
    if (player.order > 0) byId('parting').hidden = false;
    const rival = player.runOf(player.order === 0 ? this.rival : 0);
    const rivalName = player.order === 0 ? `order ${this.rival + 1}` : 'the default';
    const [here, there] = partingOf(player.run, rival);
    const { causes } = player.order === 0 ? rival.order : player.run.order;
    this.partsAt = here;
    fill(
      byId('parting'),
      `At step ${grouped(here + 1)} this order `,
      ...deed(player.run.steps[here]),
      `, where ${rivalName} `,
      ...deed(rival.steps[there]),
      '. ',
      causes.length > 0 && element('strong', '', player.order === 0 ? `Why ${rivalName} can happen: ` : 'Why: '),
      causes.length > 0 && `${causes.join('; then ')}. `,
      player.order > 0 && 'To replay it: ',
      player.order > 0 && code(player.run.order.replay),
    );
  }
}
