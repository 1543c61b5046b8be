import { causes } from './causes';
import { consoleView } from './console';
import { controls } from './controls';
import { heading } from './heading';
import { listenToKeys } from './keys';
import { narration } from './narration';
import { Orders } from './orders';
import { phases } from './phases';
import { Player } from './player';
import { queues } from './queues';
import { source } from './source';
import { stack } from './stack';
import { setUpTheme } from './theme';
import { Timeline } from './timeline';

const player = new Player();
const orders = new Orders(player);
const timeline = new Timeline(player, orders);
const panels = [heading, controls, narration, phases, source, queues, stack, causes, consoleView].map((make) =>
  make(player),
);
player.attach(orders, ...panels, timeline);
player.open(player.order, 0);
listenToKeys(player, orders, timeline);
setUpTheme(() => timeline.repaint());
