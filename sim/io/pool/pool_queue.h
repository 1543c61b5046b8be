#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/core/moment.h"
#include "sim/core/world.h"

namespace loopsim {

class JobLog;
class PoolFigures;

using JobId = std::uint64_t;

enum class JobKind : std::uint8_t {
  compute,  ///< Needs a core, which it may have to share.
  file,
  lookup,  ///< libuv's "slow I/O", which may hold only half the threads.
};

struct Job {
  JobKind kind;
  Cost cost;  ///< How long it holds a virtual thread, or a real one if it has no `work`.
  /// Runs as the job ends or, under real I/O, on a pool thread. It must not touch V8 or the loop, or throw.
  std::move_only_function<void()> work{};
  // The loop and the backend fill these in.
  JobId id = 0;
  std::uint32_t loop = 0;
  TaskTag task{};
  Moment submitted{};
  std::shared_ptr<JobLog> log{};  ///< Set in a traced run, as `thread` is.
  std::uint32_t thread = 0;
};

/// Which job a free thread takes next, as in libuv's src/threadpool.c. Both backends keep their jobs in one.
class PoolQueue {
 public:
  explicit PoolQueue(const World& world);

  void report_to(PoolFigures& figures);
  void resize(int threads);
  [[nodiscard]] std::size_t threads() const { return threads_; }
  [[nodiscard]] bool has_lookups() const { return running_lookups_ > 0 || !lookups_.empty(); }

  void push(Job job);
  /// Gives nothing if every thread is busy, or no job may start.
  std::optional<Job> start_next(Instant now);
  void finish(const Job& job, Instant now);

 private:
  void log_start(Job& job, Instant now);

  std::size_t threads_;
  std::size_t running_ = 0;
  std::size_t running_lookups_ = 0;
  /// An empty place stands for all the waiting lookups. There is one such place exactly when any waits.
  std::deque<std::optional<Job>> queue_;
  std::deque<Job> lookups_;
  PoolFigures* figures_ = nullptr;
  std::vector<bool> is_busy_;  // By thread, for a trace.
};

}  // namespace loopsim
