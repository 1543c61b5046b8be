#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "sim/trace/replay.h"

namespace loopsim::trace {

/// Such as `setTimeout 10 ms (app.js:3)`.
std::string mention(const LiveTask& task);
/// Such as `4 × pbkdf2 (app.js:3) and fs.stat (app.js:9)`, with the rest counted.
std::string mention_all(const std::vector<const LiveTask*>& tasks);
std::string in_ms(Duration duration);

/// Notices what newcomers do not expect of one loop, and puts it into words.
class Surprises {
 public:
  /// Takes each of the loop's events before the picture does. Gives the notes on a callback that starts.
  std::vector<std::string> observe(const TraceEvent& event, const LoopPicture& loop);

 private:
  /// A time for which the loop could run nothing else.
  struct Hold {
    Instant start;
    Instant end;
    std::string what;
  };

  void note_hold(Instant start, Instant end, const std::function<std::string()>& what);
  void end_chain();
  [[nodiscard]] std::string chain_so_far() const;
  std::string lateness(const LiveTask& task, Instant now);
  std::string starvation(const LoopPicture& loop, Instant now);
  std::string lesson(const LiveTask& task, const LoopPicture& loop);

  /// Each is shorter than the one before it, so the first that ends after some time is the longest since.
  std::deque<Hold> holds_;
  Instant asleep_since_{};
  /// The ticks and microtasks since the last other callback.
  struct Chain {
    std::uint64_t length = 0;
    Instant start{};
    Instant end{};
    std::string link;
    bool is_reported = false;
  } chain_;
  TaskId module_ = TaskId::none;  // The ES module that was evaluated last.
  std::set<std::string_view> taught_;
};

/// Notices jobs that have to wait for a thread of the pool, which all loops share.
class PoolWaits {
 public:
  /// Takes each event before the picture does. Gives a note on the job whose callback starts, if it had to wait.
  std::string observe(const TraceEvent& event, const LoopPicture& loop);

 private:
  struct Thread {
    std::optional<LiveTask> last;
    std::optional<LiveTask> before_last;
  };

  [[nodiscard]] std::vector<const LiveTask*> running_at(Instant time) const;

  std::map<std::uint32_t, Thread> threads_;
  std::unordered_map<TaskId, std::string> notes_;
};

}  // namespace loopsim::trace
