#pragma once

#include <map>
#include <ranges>

#include "sim/core/contenders.h"
#include "sim/loop/browser/queued_task.h"

namespace loopsim::browser {

/// Tasks that wait for their time, by rank and then in order of posting. Only the first can be due.
class Upcoming {
 public:
  Upcoming(const Timeline& timeline, QueuedTasks& tasks) : timeline_(timeline), tasks_(tasks) {}

  void add(QueuedId id, Moment rank);
  void remove(QueuedId id);
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// Decides which is first, and gives when that one is due.
  std::optional<Event> next();
  [[nodiscard]] bool is_typically_due(Moment by) const {
    return !empty() && tasks_[entries_.begin()->second.id].due.at <= by.at;
  }
  /// Whether `take_due` could find anything. It decides nothing.
  [[nodiscard]] bool may_be_due(Moment by) const;
  [[nodiscard]] bool may_be_due(Moment by, const std::function<bool(const QueuedTask&)>& counts) const;
  /// Whether any that may be due by then could rank after that moment. It decides nothing.
  [[nodiscard]] bool may_be_overtaken(Moment by, Moment rank) const;
  /// Decides whether the first is due by then.
  std::optional<QueuedId> take_due(Moment by);

 private:
  struct Entry {
    QueuedId id;
    Moment rank;
  };

  const Entry& first();
  /// Those that may be due by that moment, and perhaps more.
  [[nodiscard]] auto near(Moment moment) const {
    const Instant last = timeline_.is_open() ? contenders_.horizon_of(moment) : Instant::max();
    return entries_ | std::views::values |
           std::views::take_while([last](const Entry& entry) { return entry.rank.at <= last; });
  }

  const Timeline& timeline_;
  QueuedTasks& tasks_;
  std::map<std::pair<Instant, std::uint64_t>, Entry> entries_;
  Contenders<const Entry*> contenders_{timeline_};
  const Entry* decided_ = nullptr;
};

}  // namespace loopsim::browser
