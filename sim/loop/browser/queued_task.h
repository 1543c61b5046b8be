#pragma once

#include "sim/core/slab.h"
#include "sim/loop/tasks.h"

namespace loopsim::browser {

/// Tasks of one source keep their order in any browser: https://html.spec.whatwg.org/#generic-task-sources
enum class TaskSource : std::uint8_t {
  timer,
  posted_message,
  port,
  broadcast,
  scheduler,
  dom_manipulation,
  networking,
  user_interaction,
  rendering,
  idle,
};

/// Chrome's ranks, from the top. A lower one waits for as long as a higher one has work.
enum class Priority : std::uint8_t {
  input,
  starved_frame,
  user_blocking_continuation,
  user_blocking,
  normal_continuation,
  normal,
  background_continuation,
  background,
};
inline constexpr std::size_t priority_count = std::to_underlying(Priority::background) + 1;

struct QueuedTask {
  enum class Stage : std::uint8_t { on_its_way, not_yet_due, ready };

  Task task;
  TaskSource source = TaskSource::timer;
  Priority priority = Priority::normal;
  /// Zero for an immediate task, which takes its place when it is posted.
  Duration delay{};

  // The queues keep the rest.
  Stage stage = Stage::ready;
  Moment due;
  std::uint64_t posted = 0;
  /// Its place among the ready tasks.
  std::uint64_t order = 0;
  Instant sorted_at{};
};

using QueuedTasks = Slab<QueuedTask>;
using QueuedId = QueuedTasks::Handle;

}  // namespace loopsim::browser
