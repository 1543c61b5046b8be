#pragma once

#include <array>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/core/trace.h"

namespace loopsim::trace {

constexpr bool runs_in_checkpoint(TaskKind kind) { return kind == TaskKind::tick || kind == TaskKind::microtask; }

/// A task that waits or runs, or a handle that is open.
struct LiveTask {
  TaskTag tag;
  TaskDetails details;
  TaskId cause = TaskId::none;
  Queue queue = Queue::none;
  Instant scheduled{};
  std::optional<Instant> due{};
  bool keeps_alive = true;
  std::optional<std::uint32_t> priority{};  ///< Set once a browser's task is ready.
  std::optional<Instant> job_started{};
  std::optional<Instant> job_finished{};
  std::uint32_t thread = 0;  ///< Once its job has started.
  Instant started{};         ///< Once it runs.
};

/// One loop, as it stands after some event.
class LoopPicture {
 public:
  Phase phase = Phase::outside;
  std::uint64_t turn = 0;
  bool is_asleep = false;
  /// The outermost first. An ES module runs inside a task or microtask, and a browser runs microtasks inside a task.
  std::vector<LiveTask> running;

  void apply(const TraceEvent& event);

  /// Null unless it is waiting, or an open handle. It holds until the next event.
  [[nodiscard]] const LiveTask* find(TaskId task) const;
  [[nodiscard]] std::size_t size(Queue queue) const { return queues_[static_cast<std::size_t>(queue)].size(); }
  /// At most `most` of them, from the front. What is ready comes first (in a browser by priority, and in the pool as
  /// the jobs ended), then the rest by due time, then by arrival. `Queue::none` has the open handles.
  [[nodiscard]] std::vector<const LiveTask*> contents(Queue queue, std::size_t most = SIZE_MAX) const;
  /// The `contents` of every queue.
  [[nodiscard]] std::vector<const LiveTask*> all(std::size_t most_of_each = SIZE_MAX) const;

 private:
  /// Its standing (ready or not, and how urgent), its due time and its arrival.
  using Rank = std::tuple<std::uint32_t, Instant, std::int64_t>;
  struct Entry {
    LiveTask task;
    Rank rank;
  };

  void add(const TraceEvent& event);
  std::optional<LiveTask> remove(TaskId task);
  void update(Entry& entry, const TraceEvent& event);
  void move(Entry& entry, Rank rank);
  std::map<Rank, const LiveTask*>& queue_of(const Entry& entry) {
    return queues_[static_cast<std::size_t>(entry.task.queue)];
  }

  std::unordered_map<TaskId, Entry> waiting_;
  std::array<std::map<Rank, const LiveTask*>, queue_count> queues_;
  std::int64_t arrivals_ = 0;
  std::uint32_t close_phases_ = 0;
};

/// Rebuilds every queue from a trace. It keeps only what is live, so it does not grow with the length of the run.
class Replay final : public TraceSink {
 public:
  void record(const TraceEvent& event) override;

  const LoopPicture& loop(std::uint32_t number) { return loops_[number]; }
  /// The job on each pool thread that is busy. The loops share the pool.
  [[nodiscard]] const std::map<std::uint32_t, LiveTask>& threads() const { return threads_; }

 private:
  std::map<std::uint32_t, LoopPicture> loops_;
  std::map<std::uint32_t, LiveTask> threads_;
};

}  // namespace loopsim::trace
