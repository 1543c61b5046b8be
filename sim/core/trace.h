#pragma once

#include <cstdint>
#include <string_view>

#include "sim/core/time.h"

namespace loopsim {

enum class TaskKind : std::uint8_t {
  main,
  tick,
  timer,
  immediate,
  io,
  pending,
  close,
  before_exit,
  exit,
  // In a browser.
  message,
  posted_task,
  dom,
  input,
  frame,
  animation_frame,
  idle,
};

enum class Phase : std::uint8_t {
  outside,
  timers,
  pending,
  poll,
  check,
  close,
  // In a browser.
  task,
  render,
  idle_period,
};

/// Counts up from 1 in order of scheduling. An interval keeps its id from round to round.
enum class TaskId : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size): it holds every id.

struct TaskTag {
  TaskId id = TaskId::none;
  TaskKind kind = TaskKind::main;
};

struct TraceEvent {
  enum class Kind : std::uint8_t { scheduled, cancelled, started, finished, output };

  Kind kind;
  Instant time;
  Phase phase;
  TaskTag task;           ///< What the event is about; unset for output.
  TaskId cause;           ///< The task that is running or, in a checkpoint, ran last.
  std::string_view text;  ///< For output. It does not outlive the call.
};

/// Takes events as they happen, so that a trace can be streamed.
class TraceSink {
 public:
  virtual ~TraceSink() = default;
  virtual void record(const TraceEvent& event) = 0;
};

}  // namespace loopsim
