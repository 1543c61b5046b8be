#include "sim/loop/browser/upcoming.h"

#include <algorithm>
#include <ranges>

namespace loopsim::browser {

void Upcoming::add(QueuedId id, Moment rank) {
  tasks_[id].sorted_at = rank.at;
  const auto entry = entries_.emplace_hint(entries_.end(), std::pair(rank.at, tasks_[id].posted), Entry{id, rank});
  contenders_.add(rank, tasks_[id].posted, &entry->second);
  if (timeline_.is_open()) contenders_.allow_for(rank.at, tasks_[id].due);
  decided_ = nullptr;
}

void Upcoming::remove(QueuedId id) {
  if (decided_ != nullptr && decided_->id == id) decided_ = nullptr;
  contenders_.remove({tasks_[id].sorted_at, tasks_[id].posted});
  entries_.erase({tasks_[id].sorted_at, tasks_[id].posted});
}

const Upcoming::Entry& Upcoming::first() {
  const Entry& typical = entries_.begin()->second;
  if (!timeline_.is_open()) return typical;
  if (decided_ != nullptr) return *decided_;
  std::vector<const Entry*> rivals = contenders_.all();
  std::erase_if(rivals, [&](const Entry* entry) { return !timeline_.may_precede(entry->rank, typical.rank); });
  std::ranges::sort(rivals, {}, [this](const Entry* entry) { return tasks_[entry->id].posted; });
  const auto event_of = [this](const Entry* entry) { return Event{entry->rank, tasks_[entry->id].task.tag}; };
  decided_ = rivals[timeline_.first_of(rivals | std::views::transform(event_of) | std::ranges::to<std::vector>())];
  return *decided_;
}

std::optional<Event> Upcoming::next() {
  if (empty()) return std::nullopt;
  const QueuedTask& task = tasks_[first().id];
  return Event{task.due, task.task.tag};
}

bool Upcoming::may_be_due(Moment by) const {
  if (empty()) return false;
  const auto may = [&](const Entry& entry) { return timeline_.may_precede(tasks_[entry.id].due, by); };
  if (!timeline_.is_open()) return may(entries_.begin()->second);
  return decided_ != nullptr ? may(*decided_) : std::ranges::any_of(near(by), may);
}

bool Upcoming::may_be_due(Moment by, const std::function<bool(const QueuedTask&)>& counts) const {
  return std::ranges::any_of(near(by), [&](const Entry& entry) {
    return counts(tasks_[entry.id]) && timeline_.may_precede(tasks_[entry.id].due, by);
  });
}

bool Upcoming::may_be_overtaken(Moment by, Moment rank) const {
  if (!timeline_.is_open()) return may_be_due(by);
  return std::ranges::any_of(near(by), [&](const Entry& entry) {
    const Moment due = tasks_[entry.id].due;
    return entry.rank.at > due.at && timeline_.may_precede(due, by) && timeline_.may_precede(rank, entry.rank);
  });
}

std::optional<QueuedId> Upcoming::take_due(Moment by) {
  if (!may_be_due(by)) return std::nullopt;
  const QueuedId id = first().id;
  if (!timeline_.has_happened({tasks_[id].due, tasks_[id].task.tag}, by)) return std::nullopt;
  remove(id);
  return id;
}

}  // namespace loopsim::browser
