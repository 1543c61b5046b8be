#pragma once

#include <set>
#include <unordered_map>

#include "sim/core/trace.h"

namespace loopsim::trace {

/// The note of the two events with which a message changes loops: `cancelled` on one, and `scheduled` on the other.
inline constexpr std::string_view handed_over = "handed over";

/// A message is scheduled where it is sent, but may run on another loop, or on several. This moves it to that loop's
/// queue as it is taken (in a browser, as it becomes ready), so that each loop's events agree among themselves.
class Handovers final : public TraceSink {
 public:
  explicit Handovers(TraceSink& sink) : sink_(sink) {}
  void record(const TraceEvent& event) override;

 private:
  struct Letter {
    TraceEvent sent;
    TaskDetails details;
  };

  void take(const TraceEvent& event);
  [[nodiscard]] TraceEvent on_loop(std::uint32_t loop, TraceEvent::Kind kind, const Letter& letter) const;

  TraceSink& sink_;
  std::unordered_map<TaskId, Letter> letters_;
  std::set<std::pair<std::uint32_t, TaskId>> readied_;  // Taken by that loop, and yet to run there.
  std::optional<Letter> last_taken_;
  std::unordered_map<std::uint32_t, TraceEvent> latest_;  // By loop, for its time, phase and turn.
};

/// Gives a worker's script the task that started the worker as its cause.
class StartedBy final : public TraceSink {
 public:
  StartedBy(TraceSink* sink, TaskId cause) : sink_(sink), cause_(cause) {}

  /// Null if the run has no trace.
  TraceSink* if_traced() { return sink_ != nullptr ? this : nullptr; }
  void record(const TraceEvent& event) override;

 private:
  TraceSink* sink_;
  TaskId cause_;
};

}  // namespace loopsim::trace
