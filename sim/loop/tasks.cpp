#include "sim/loop/tasks.h"

#include <fmt/format.h>

namespace loopsim {
namespace {

constexpr std::uint64_t effort_of_a_callback = 2000;

std::string_view describe(TaskKind kind) {
  switch (kind) {
    case TaskKind::tick: return "process.nextTick callbacks";
    case TaskKind::timer: return "timers";
    case TaskKind::immediate: return "immediates";
    case TaskKind::message: return "messages";
    case TaskKind::animation_frame: return "animation frames";
    case TaskKind::idle: return "idle callbacks";
    default: return "callbacks";
  }
}

}  // namespace

Task Tasks::schedule(TaskKind kind, Callback callback) {
  // Stopping here, when possible, lets the host name the line that keeps the program going.
  if (started_ >= limit_) stop_at_limit(describe(kind));
  clock_.add_effort(effort_of_a_callback);
  Task task{{TaskId{++scheduled_}, kind}, std::move(callback)};
  trace(TraceEvent::Kind::scheduled, task.tag);
  return task;
}

void Tasks::count_microtask() {
  if (++started_ > limit_) stop_at_limit("microtasks");
  clock_.spend(costs_.tick);
}

Completion Tasks::run(Task& task) {
  if (++started_ > limit_) stop_at_limit(describe(task.tag.kind));
  clock_.spend(task.tag.kind == TaskKind::tick ? costs_.tick : costs_.callback);
  trace(TraceEvent::Kind::started, task.tag);
  current_ = task.tag.id;
  const Completion completion = task.callback();
  trace(TraceEvent::Kind::finished, task.tag);
  return completion;
}

void Tasks::stop_at_limit(std::string_view what) const {
  throw Halt::limit(
      fmt::format("{} were still coming after {} callbacks; end the run with --until, or raise --max-callbacks", what,
                  fmt::group_digits(limit_)));
}

}  // namespace loopsim
