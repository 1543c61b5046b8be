#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/core/time.h"

namespace loopsim {

// NOLINTNEXTLINE(performance-enum-size): padding makes a TaskTag slow to copy.
enum class TaskKind : std::uint64_t {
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
  // Only a trace has these two.
  microtask,
  handle,  ///< Never runs: a socket, server or port, which causes tasks and may keep the process alive.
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

/// A loop's tasks count up from 1 in order of scheduling. An interval keeps its id from round to round. In a trace, ids
/// are unique across loops and below 2^53, but not dense.
enum class TaskId : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size): it holds every id.

// Handles and microtasks are numbered apart, so that tracing shifts no task's id.
inline constexpr unsigned loop_id_shift = 42;  ///< The bits from here up are the number of the loop that made the id.
inline constexpr std::uint64_t first_handle = std::uint64_t{1} << 40;
inline constexpr std::uint64_t first_microtask = std::uint64_t{1} << 41;

struct TaskTag {
  TaskId id = TaskId::none;
  TaskKind kind = TaskKind::main;
};

/// Where a task waits. From `posted_messages` on, and `timers`, they are a browser's task sources.
enum class Queue : std::uint8_t {
  none,  ///< It runs at once, as the entry does, or it is a handle.
  ticks,
  microtasks,
  timers,
  immediates,
  pool,  ///< Its job waits for a thread, holds one, or is done and waits for the poll phase.
  io,    ///< For the poll phase, or the pending phase if it ends early.
  pending,
  closing,
  posted_messages,
  port_messages,
  broadcasts,
  scheduler,
  dom,
  network,
  input,
  animation_frames,
  idle_callbacks,
};
inline constexpr std::size_t queue_count = static_cast<std::size_t>(Queue::idle_callbacks) + 1;

/// A line of the user's own files. For a scenario it is the step's line in the JSON file.
struct TracePlace {
  std::string file;  ///< Relative to the program's folder if it is inside that; else a whole path or URL.
  int line = 0;      ///< From 1; 0 means nowhere.
  std::string step;  ///< Such as `steps[2].do[0] (log)`, in a scenario.

  bool operator==(const TracePlace&) const = default;
};

struct StackFrame {
  std::string function;  ///< Empty if it has no name.
  TracePlace place;
};

/// A task in the user's words.
struct TaskDetails {
  std::string label;  ///< Such as `setTimeout 10 ms`, `fs.readFile open`, `then`, `await` or `click #buy`.
  /// The program's function that will run, and where it begins or resumes, as far as either is known.
  StackFrame callback;
  /// The call that asked for it. What the runtime schedules for itself has its cause's. For a promise reaction it is
  /// the `then` or `await`, while the event's stack shows what settled the promise.
  TracePlace origin;
  bool is_internal = false;  ///< The runtime asked for it on its own account, as a step of some API.
};

/// Events come in the order in which they happen. On each loop their times never go back, except that the two job
/// events and `frame` are reported only once the loop has looked, with the time at which they happened.
struct TraceEvent {
  enum class Kind : std::uint8_t {
    /// `task` joins `queue`. An interval is scheduled again for each round (in a browser, while it runs), and a timer
    /// that is refreshed moves. A handle is scheduled when it opens. A promise reaction is scheduled when it joins the
    /// microtask queue, not when `then` is called.
    scheduled,
    cancelled,  ///< `task` leaves its queue without running, or the handle closes. It may be running, or long gone.
    /// `task` leaves its queue and runs. In a browser, microtasks may start and finish inside a task, after a listener.
    started,
    finished,  ///< Missing for what is running when the run ends.
    output,    ///< `text` goes to stdout.
    error_output,
    phase,  ///< The loop enters `phase`. `Phase::render` is a frame with callbacks.
    sleep,  ///< The loop has nothing to run, and waits until `due` at the latest, if that is set.
    wake,
    ready,         ///< In a browser, `task` may run now, at priority `number` (0 is the top). A change repeats it.
    job_started,   ///< The job of `task` takes pool thread `number`, from 0.
    job_finished,  ///< It leaves thread `number`.
    ref,           ///< `task` keeps a Node process alive. All but handles do so when they are first scheduled.
    unref,
    network,  ///< `note` happened on the handle `task`, such as "sent 120 bytes".
    frame,    ///< A frame is drawn, with or without callbacks.
  };

  Kind kind;
  Instant time{};
  Phase phase = Phase::outside;
  TaskTag task{};  ///< What the event is about. For output, what is running, if anything is.
  /// What is running or, between callbacks, ran last; for a socket's callbacks, its handle. Only the entry has none.
  TaskId cause = TaskId::none;
  std::string_view text{};  ///< For output. As with every view here, it does not outlive the call.

  std::uint32_t loop = 0;  ///< 0 is the main thread's; workers count up.
  /// From 1. A Node turn begins with its timers phase, so the main script has 0. A browser has one for each task.
  std::uint64_t turn = 0;
  Queue queue = Queue::none;     ///< With `scheduled`.
  std::optional<Instant> due{};  ///< With `scheduled`, for what waits for a time; and with `sleep`.
  std::uint32_t number = 0;
  std::string_view note{};  ///< With `scheduled`, the loop's own part of the label, such as `open`.
  /// With `scheduled`: the task goes to the front of its queue. V8 does not tell when a few jobs are queued (those of a
  /// subclass of Promise, and of `for await` over a plain iterable), so they are reported as they start.
  bool jumps_queue = false;

  // A run of JavaScript fills these in; a bare loop does not.
  const TaskDetails* details = nullptr;  ///< With `scheduled`. Whoever needs it later keeps a copy.
  /// With `scheduled`, `cancelled` and output: the program's own frames, innermost first.
  std::span<const StackFrame> stack{};
};

/// Takes events as they happen, so that a trace can be streamed. Calls never overlap.
class TraceSink {
 public:
  virtual ~TraceSink() = default;
  virtual void record(const TraceEvent& event) = 0;
};

}  // namespace loopsim
