import { button, byId, element, markCurrent, refill } from './dom';
import { basicQueues, queueNames, termsOf } from './glossary';
import { labelOf, loopName, nicknameOf, placeName, titleOf } from './naming';
import { clamp, grouped, milliseconds } from './numbers';
import type { Player, View } from './player';
import type { Job, Task } from './run';

const mostJobs = 8;
const roomyRows = 5;

function chip(player: Player, task: Task, className = '', note = ''): HTMLElement {
  const nickname = nicknameOf(task);
  const detail = [nickname && labelOf(task), note || placeName(task.origin)].filter(Boolean).join(' · ');
  const made = button(
    `chip ${className}`,
    `${titleOf(task)}: go to where it was scheduled`,
    () => player.goTo(task.scheduledAt),
    element('span', '', nickname || labelOf(task)),
    element('small', '', detail || '\u00a0'),
  );
  markCurrent(made, task === player.step.task);
  return made;
}

function row(title: string, hint: string, tone: string, chips: HTMLElement[], size = chips.length): HTMLElement {
  const rest = size === 0 ? 'empty' : size > chips.length && `and ${grouped(size - chips.length)} more`;
  const list = element('ol', '', ...chips.map((each) => element('li', '', each)));
  if (rest) list.append(element('li', '', element('small', '', rest)));
  list.ariaLabel = title;
  return element(
    'div',
    `queue ${tone} ${size === 0 ? 'empty' : ''}`,
    element('h3', '', title, element('small', '', hint)),
    list,
  );
}

function queueRow(player: Player, name: string): HTMLElement {
  const { run, at, step } = player;
  const { size, front } = run.queueAt(at, name);
  const chips = front.map((task) => {
    const isEarly = task.dueMs !== undefined && task.dueMs > step.ms && task.readyAt > at;
    const due = isEarly && `in ${milliseconds((task.dueMs ?? 0) - step.ms)}`;
    const note = [
      due || (task.dueMs !== undefined && 'due'),
      task.unrefAt <= at && 'unref',
      task.isInternal && 'internal',
    ];
    return chip(player, task, isEarly ? 'waiting' : task.isInternal ? 'internal' : '', note.filter(Boolean).join(', '));
  });
  if (name === '') return row('Handles', 'open sockets', 'script', chips, size);
  const { title, hint, tone } = termsOf(name);
  return row(title, hint, tone, chips, size);
}

function threadChip(player: Player, thread: number, job?: Job): HTMLElement {
  const name = `thread ${thread + 1}`;
  if (!job) return element('span', 'chip free', element('span', '', 'free'), element('small', '', name));
  const made = chip(player, job.task, 'busy');
  made.children[1].textContent = name;
  const done = (player.step.ms - job.startMs) / (job.endMs - job.startMs);
  made.style.setProperty('--done', `${100 * clamp(done || 0, 0, 1)}%`);
  return made;
}

function poolRows(player: Player): HTMLElement[] {
  const { run, at } = player;
  const threadCount = run.order.poolSize;
  const live = run.jobs.filter(({ task }) => task.scheduledAt <= at && at < task.leftAt);
  const waiting = live.filter((job) => at < job.startedAt);
  const done = live.filter((job) => job.finishedAt <= at).sort((one, other) => one.finishedAt - other.finishedAt);
  const busy = new Map(
    live.filter((job) => job.startedAt <= at && at < job.finishedAt).map((job) => [job.thread, job]),
  );
  const chips = (jobs: Job[], className = '') =>
    jobs.slice(0, mostJobs).map((job) => chip(player, job.task, className));
  const threads = Array.from({ length: threadCount }, (_, thread) => threadChip(player, thread, busy.get(thread)));
  return [
    row('Waiting jobs', 'for a free thread', 'pool', chips(waiting, 'waiting'), waiting.length),
    row('Pool threads', `${busy.size} of ${threadCount} busy`, 'pool', threads),
    row('Finished jobs', 'for the poll phase', 'pool', chips(done), done.length),
  ];
}

export function queues(player: Player): View {
  const panel = byId('queues');
  let names: string[] = [];
  return {
    open(run) {
      const used = new Set(run.tasks.filter((task) => task.queue || task.role === 'handle').map((task) => task.queue));
      const basic = used.has('pool') ? [] : basicQueues; // The pool needs the room.
      names = [...new Set([...queueNames, ...used])].filter((name) => used.has(name) || basic.includes(name));
    },
    show() {
      refill(panel, ...names.flatMap((name) => (name === 'pool' ? poolRows(player) : queueRow(player, name))));

      panel.classList.toggle('crowded', panel.childElementCount > roomyRows);
      const changed = panel.querySelector('[aria-current]');
      if (changed) scrollWithin(panel, changed);
      byId('queue-title').textContent =
        player.run.queues.length > 1 ? `Queues: ${loopName(player.step.loop)}` : 'Queues';
    },
  };
}

function scrollWithin(panel: HTMLElement, target: Element): void {
  const outer = panel.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  panel.scrollTop += Math.max(0, inner.bottom + 6 - outer.bottom) - Math.max(0, outer.top + 6 - inner.top);
}
