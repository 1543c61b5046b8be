#include "sim/loop/browser/task_queues.h"

#include <algorithm>

namespace loopsim::browser {

using Stage = QueuedTask::Stage;

Queue queue_for(TaskSource source) {
  using enum TaskSource;
  switch (source) {
    case timer: return Queue::timers;
    case posted_message: return Queue::posted_messages;
    case port: return Queue::port_messages;
    case broadcast: return Queue::broadcasts;
    case scheduler: return Queue::scheduler;
    case dom_manipulation: return Queue::dom;
    case networking: return Queue::network;
    case user_interaction: return Queue::input;
    case rendering: return Queue::animation_frames;
    case idle: return Queue::idle_callbacks;
  }
  std::unreachable();
}

TaskQueues::TaskQueues(Clock& clock, Tasks& tasks, bool chooses_freely)
    : clock_(clock),
      tasks_(tasks),
      chooses_freely_(chooses_freely && clock.timeline().is_open()),
      delayed_(clock.timeline(), all_),
      arriving_(clock.timeline(), all_),
      ready_(clock.timeline(), all_) {}

QueuedId TaskQueues::add(QueuedTask task, Stage stage, Moment due) {
  task.stage = stage;
  task.due = due;
  task.posted = ++posted_;
  return all_.add(std::move(task));
}

QueuedId TaskQueues::post(QueuedTask task) {
  clock_.time_matters = true;
  gather();
  while (take_letter_ && take_letter_()) continue;
  ready_due_tasks();
  if (!arriving_.empty()) {
    for (const Moment now = clock_.mark(); ready_one_arrival(now);) continue;
  }
  const QueuedId id = add(std::move(task), Stage::ready, last_look_);
  make_ready(id);
  return id;
}

QueuedId TaskQueues::post_delayed(QueuedTask task, Moment due, Moment latest) {
  clock_.expect(due.at);
  // It must not overtake one that was due at the last look.
  if (task.delay < timer_leeway && delayed_.may_be_overtaken(last_look_, latest)) ready_due_tasks();
  ++delayed_counts_[std::to_underlying(task.priority)];
  const QueuedId id = add(std::move(task), Stage::not_yet_due, due);
  delayed_.add(id, latest);
  return id;
}

QueuedId TaskQueues::post_from_outside(QueuedTask task, Moment arrival) {
  clock_.time_matters = true;
  const QueuedId id = add(std::move(task), Stage::on_its_way, arrival);
  arriving_.add(id, arrival);
  return id;
}

void TaskQueues::cancel(QueuedId id) {
  if (all_.has(id)) tasks_.trace(TraceEvent::Kind::cancelled, all_[id].task.tag);
  withdraw(id);
}

void TaskQueues::withdraw(QueuedId id) {
  if (!all_.has(id)) return;
  switch (all_[id].stage) {
    case Stage::on_its_way: arriving_.remove(id); break;
    case Stage::ready: ready_.remove(id); break;
    case Stage::not_yet_due:
      delayed_.remove(id);
      --delayed_counts_[std::to_underlying(all_[id].priority)];
      break;
  }
  all_.take(id);
}

void TaskQueues::set_priority(QueuedId id, Priority priority) {
  if (!all_.has(id)) return;
  QueuedTask& task = all_[id];
  if (task.stage == Stage::not_yet_due) {
    --delayed_counts_[std::to_underlying(task.priority)];
    ++delayed_counts_[std::to_underlying(priority)];
  }
  if (task.stage == Stage::ready) ready_.remove(id);
  task.priority = priority;
  if (task.stage == Stage::ready) enter_ready(id);
}

bool TaskQueues::is_ready(QueuedId id) const { return all_.has(id) && all_[id].stage == Stage::ready; }

bool TaskQueues::is_quiet_until(Moment moment) {
  if (ready_.highest() || delayed_.is_typically_due(moment) || arriving_.is_typically_due(moment)) return false;
  const auto has_one_due = [&](Upcoming& tasks) {
    return tasks.may_be_due(moment) && clock_.timeline().has_happened(*tasks.next(), moment);
  };
  return !has_one_due(delayed_) && !has_one_due(arriving_);
}

bool TaskQueues::is_surely_quiet_until(Moment moment) const {
  if (take_letter_ || !gatherers_.empty() || ready_.highest()) return false;
  return !delayed_.may_be_due(moment) && !arriving_.may_be_due(moment);
}

void TaskQueues::look(bool would_sleep) {
  gather();
  if (take_letter_) take_letters_that_matter(would_sleep);
  const Moment now = clock_.mark();
  while (!arrival_can_wait(now, would_sleep) && ready_one_arrival(now)) continue;
  last_look_ = now;
  has_readied_since_look_ = false;
}

std::optional<QueuedTask> TaskQueues::take_next(Priority lowest) {
  std::optional<Priority> priority = ready_.highest();
  if (!priority) return std::nullopt;
  if (chooses_freely_ || delays_one_above(*priority)) {
    ready_due_tasks();
    priority = ready_.highest();
  }
  if (!priority || *priority > lowest) return std::nullopt;
  QueuedId id = ready_.choose(*priority);
  if (chooses_freely_ && lowest == Priority::background) id = ready_.choose_freely(id);
  ready_.remove(id);
  return all_.take(id);
}

void TaskQueues::ready_next_delayed() {
  // What has arrived meanwhile would be in front of it.
  if (!ready_.highest()) ready_one_delayed();
}

void TaskQueues::make_ready(QueuedId id) {
  QueuedTask& task = all_[id];
  clock_.catch_up(task.due.at);
  task.stage = Stage::ready;
  task.order = ++readied_;
  enter_ready(id);
}

void TaskQueues::enter_ready(QueuedId id) {
  ready_.add(id);
  const QueuedTask& task = all_[id];
  // A frame borrows the tag of its first callback.
  if (!tasks_.is_traced() || task.source == TaskSource::rendering) return;
  tasks_.trace({.kind = TraceEvent::Kind::ready,
                .task = task.task.tag,
                .queue = queue_for(task.source),
                .number = std::to_underlying(task.priority)});
}

bool TaskQueues::ready_one_delayed() {
  const auto id = delayed_.take_due(last_look_);
  if (!id) return false;
  --delayed_counts_[std::to_underlying(all_[*id].priority)];
  make_ready(*id);
  return true;
}

void TaskQueues::ready_due_tasks() {
  if (std::exchange(has_readied_since_look_, true)) return;
  while (ready_one_delayed()) continue;
}

void TaskQueues::gather() {
  for (const auto& action : gatherers_) action();
}

// Looking for letters makes loops wait for each other, so a search looks only if that can change which task is next.
void TaskQueues::take_letters_that_matter(bool would_sleep) {
  const Moment now = clock_.mark();
  if (!clock_.timeline().merges() || chooses_freely_ || delayed_.may_be_due(now) || arriving_.may_be_due(now)) {
    while (take_letter_()) continue;
  } else if (const std::optional<Priority> ready = ready_.highest(); ready ? *ready > Priority::normal : !would_sleep) {
    take_letter_();
  }
}

bool TaskQueues::ready_one_arrival(Moment by) {
  const auto id = arriving_.take_due(by);
  if (!id) return false;
  ready_due_tasks();
  make_ready(*id);
  return true;
}

// A search need not ask whether a task has arrived if the same one runs next either way.
bool TaskQueues::arrival_can_wait(Moment now, bool would_sleep) {
  const Timeline& timeline = clock_.timeline();
  if (!timeline.merges() || chooses_freely_ || !arriving_.may_be_due(now)) return false;
  const Moment arrival = arriving_.next()->when;
  if (!timeline.is_in_doubt(arrival, now) || delayed_.may_be_due(timeline.later_of(now, arrival))) return false;
  const std::optional<Priority> ready = ready_.highest();
  if (!ready) return would_sleep;
  return !arriving_.may_be_due(
      now, [&](const QueuedTask& task) { return task.priority < *ready || task.source == TaskSource::rendering; });
}

bool TaskQueues::delays_one_above(Priority priority) const {
  return std::ranges::any_of(std::span(delayed_counts_).first(std::to_underlying(priority)), std::identity{});
}

}  // namespace loopsim::browser
