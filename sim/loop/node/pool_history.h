#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/core/choices.h"
#include "sim/io/pool/pool_queue.h"

namespace loopsim {

/// Tells a search when two schedules have come to the same state. A call such as `fs.readFile` is a chain of jobs, and
/// a program sees only the last; while nothing but the pool is at work, it cannot tell in which order the others ended.
class PoolHistory {
 public:
  /// The next job carries on from the one whose callback is running, and that callback does nothing else.
  void note_continuation() { continues_ = true; }
  /// The program, or the next job, does something that the steps of other calls could notice.
  void note_change();

  void submit(const Job& job);
  // `tasks` is how many callbacks the loop has run.
  void begin_callback(JobId job, std::uint64_t tasks);
  void end_callback(std::uint64_t tasks);

  [[nodiscard]] std::size_t size() const { return jobs_.size(); }
  /// For when all the jobs are running or waiting, and only they can happen next. Unset if there is no telling.
  std::optional<SearchState> state(std::size_t running, std::uint64_t tasks, Instant now);

 private:
  struct Outstanding {
    JobId job;
    std::uint64_t name;   ///< The same on every way to this state.
    std::uint64_t epoch;  ///< Jobs from before a long pause have had time to end.
    bool changes;
    bool is_lookup;
  };

  void note_other_tasks(std::uint64_t tasks);

  std::vector<Outstanding> jobs_;  // In order of submission.
  std::uint64_t stretch_ = 0;
  std::uint64_t seen_ = 0;  // The callbacks that the program has seen, in order.
  std::uint64_t current_ = 0;
  std::uint64_t submitted_ = 0;  // By the current callback.
  std::uint64_t tasks_ = 0;
  std::uint64_t epoch_ = 0;
  Instant last_state_{};
  bool continues_ = false;
  bool is_hidden_ = false;
  bool next_changes_ = false;
};

}  // namespace loopsim
