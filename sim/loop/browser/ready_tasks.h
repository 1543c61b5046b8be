#pragma once

#include <array>
#include <map>

#include "sim/loop/browser/queued_task.h"

namespace loopsim::browser {

/// The tasks that could run now, and the choice among them.
class ReadyTasks {
 public:
  ReadyTasks(const Timeline& timeline, QueuedTasks& tasks) : timeline_(timeline), tasks_(tasks) {}

  /// Puts the task where its priority and its order say.
  void add(QueuedId id) { queue_of(tasks_[id]).emplace(tasks_[id].order, id); }
  void remove(QueuedId id) { queue_of(tasks_[id]).erase(tasks_[id].order); }

  [[nodiscard]] std::optional<Priority> highest() const;
  /// Chrome's choice among the tasks of that priority, of which there must be some.
  QueuedId choose(Priority priority);
  /// Any choice that the HTML standard allows.
  [[nodiscard]] QueuedId choose_freely(QueuedId usual) const;

 private:
  using Queue = std::map<std::uint64_t, QueuedId>;
  struct Rank {
    Queue immediate;
    Queue delayed;
  };

  Queue& queue_of(const QueuedTask& task);
  [[nodiscard]] QueuedId any_of(const std::vector<QueuedId>& candidates) const;

  const Timeline& timeline_;
  QueuedTasks& tasks_;
  std::array<Rank, priority_count> ranks_;
  int immediate_passed_ = 0;
};

}  // namespace loopsim::browser
