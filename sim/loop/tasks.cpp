#include "sim/loop/tasks.h"

#include <fmt/format.h>

#include "sim/io/pool/job_log.h"

namespace loopsim {
namespace {

constexpr std::uint64_t effort_of_a_callback = 2000;

Queue usual_queue(TaskKind kind) {
  switch (kind) {
    case TaskKind::tick: return Queue::ticks;
    case TaskKind::timer: return Queue::timers;
    case TaskKind::immediate: return Queue::immediates;
    case TaskKind::io: return Queue::io;
    case TaskKind::pending: return Queue::pending;
    case TaskKind::close: return Queue::closing;
    case TaskKind::message: return Queue::port_messages;
    case TaskKind::animation_frame: return Queue::animation_frames;
    case TaskKind::idle: return Queue::idle_callbacks;
    default: return Queue::none;
  }
}

bool has_fixed_place(TaskKind kind) {
  using enum TaskKind;
  return kind == main || kind == tick || kind == immediate || kind == before_exit || kind == exit;
}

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

std::string timer_label(bool repeats, double ms) {
  return fmt::format("{} {} ms", repeats ? "setInterval" : "setTimeout", ms);
}

TaskTag Tasks::make_tag(TaskKind kind) {
  // Stopping here, when possible, lets the host name the line that keeps the program going.
  if (started_ >= limit_) stop_at_limit(describe(kind));
  clock_.add_effort(effort_of_a_callback);
  clock_.time_matters |= kind != TaskKind::timer && !has_fixed_place(kind);
  return {TaskId{++scheduled_}, kind};
}

void Tasks::trace_scheduling(TaskTag task, const Waits& waits) {
  trace({.kind = TraceEvent::Kind::scheduled,
         .task = task,
         .cause = waits.cause,
         .queue = waits.queue.value_or(usual_queue(task.kind)),
         .due = waits.due,
         .note = waits.note});
}

TaskTag Tasks::open_handle(std::string_view note, TaskId cause) {
  if (!is_traced()) return {};
  const TaskTag handle{TaskId{first_handle + handles_++}, TaskKind::handle};
  trace_scheduling(handle, {.note = note, .cause = cause});
  return handle;
}

void Tasks::trace_phase() {
  if (phase_ == Phase::timers || phase_ >= Phase::task) ++turn_;
  trace(TraceEvent::Kind::phase);
}

void Tasks::trace(TraceEvent event, std::optional<Instant> time) {
  const auto report = [this](TraceEvent& each) {
    each.phase = phase_;
    each.turn = turn_;
    if (each.cause == TaskId::none) each.cause = current_;
    trace_->record(each);
  };
  if (job_log_) {
    for (TraceEvent& news : job_log_->take()) report(news);
  }
  event.time = time.value_or(clock_.now());
  report(event);
}

std::shared_ptr<JobLog> Tasks::job_log() {
  if (is_traced() && !job_log_) job_log_ = std::make_shared<JobLog>();
  return job_log_;
}

void Tasks::count_microtask() {
  if (++started_ > near_limit_) approach_limit("microtasks");
  clock_.spend(costs_.tick);
}

void Tasks::begin(TaskTag task) {
  if (++started_ > near_limit_) approach_limit(describe(task.kind));
  clock_.spend(task.kind == TaskKind::tick ? costs_.tick : costs_.callback);
  trace(TraceEvent::Kind::started, task);
  current_ = task.id;
}

void Tasks::approach_limit(std::string_view what) const {
  if (started_ > limit_) stop_at_limit(what);
  if (on_nearing_limit) on_nearing_limit();
}

void Tasks::stop_at_limit(std::string_view what) const {
  throw Halt::limit(
      fmt::format("{} were still coming after {} callbacks; end the run with --until, or raise --max-callbacks", what,
                  fmt::group_digits(limit_)));
}

}  // namespace loopsim
