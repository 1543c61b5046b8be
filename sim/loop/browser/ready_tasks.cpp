#include "sim/loop/browser/ready_tasks.h"

#include <algorithm>
#include <ranges>

namespace loopsim::browser {
namespace {

constexpr int most_delayed_in_a_row = 3;

/// Whether every browser runs the one before the other.
bool must_precede(const QueuedTask& one, const QueuedTask& other) {
  if (one.source != other.source) return false;
  switch (one.source) {
    // https://html.spec.whatwg.org/#run-steps-after-a-timeout
    case TaskSource::timer: return one.posted < other.posted && one.delay <= other.delay;
    // Chrome queues a port's later messages late, but their ids tell when they were sent.
    case TaskSource::port: return one.task.tag.id < other.task.tag.id;
    default: return std::pair(one.priority, one.order) < std::pair(other.priority, other.order);
  }
}

}  // namespace

ReadyTasks::Queue& ReadyTasks::queue_of(const QueuedTask& task) {
  Rank& rank = ranks_[std::to_underlying(task.priority)];
  return task.delay > Duration{} ? rank.delayed : rank.immediate;
}

std::optional<Priority> ReadyTasks::highest() const {
  for (std::size_t index = 0; index < priority_count; ++index) {
    if (!ranks_[index].immediate.empty() || !ranks_[index].delayed.empty()) return static_cast<Priority>(index);
  }
  return std::nullopt;
}

// TaskQueueSelector in Chromium's base/task/sequence_manager.
QueuedId ReadyTasks::choose(Priority priority) {
  const auto& [immediate, delayed] = ranks_[std::to_underlying(priority)];
  const int passed = std::exchange(immediate_passed_, 0);
  if (immediate.empty()) return delayed.begin()->second;
  if (delayed.empty() || immediate.begin()->first < delayed.begin()->first) return immediate.begin()->second;
  // One of Chrome's own tasks may use up the turn.
  const QueuedId first_delayed = delayed.begin()->second;
  const QueuedId chosen =
      passed < most_delayed_in_a_row ? first_delayed : any_of({immediate.begin()->second, first_delayed});
  if (chosen == first_delayed) immediate_passed_ = passed % most_delayed_in_a_row + 1;
  return chosen;
}

QueuedId ReadyTasks::choose_freely(QueuedId usual) const {
  std::vector<QueuedId> all;
  for (const auto& [immediate, delayed] : ranks_) {
    all.append_range(immediate | std::views::values);
    all.append_range(delayed | std::views::values);
  }
  std::vector<QueuedId> candidates{usual};
  for (const QueuedId id : all) {
    const auto blocks = [&](QueuedId other) { return must_precede(tasks_[other], tasks_[id]); };
    if (id != usual && std::ranges::none_of(all, blocks)) candidates.push_back(id);
  }
  return any_of(candidates);
}

QueuedId ReadyTasks::any_of(const std::vector<QueuedId>& candidates) const {
  const auto event_of = [this](QueuedId id) { return Event{tasks_[id].due, tasks_[id].task.tag}; };
  return candidates[timeline_.any_of(candidates | std::views::transform(event_of) | std::ranges::to<std::vector>())];
}

}  // namespace loopsim::browser
