#pragma once

#include "sim/io/backend.h"
#include "sim/loop/browser/idle_periods.h"
#include "sim/loop/browser/ports.h"
#include "sim/loop/runtime_profile.h"

namespace loopsim {
class Figures;
}

namespace loopsim::browser {

/// Ready when another loop may have sent something.
inline constexpr SourceId letter_source = ~SourceId{};

/// The halves of a click, each a task.
enum class Gesture : std::uint8_t { press, release };

/// What the loop needs from the language that runs on it. Any of these may throw Halt.
class Host {
 public:
  virtual ~Host() = default;
  virtual void run_microtasks() = 0;
  /// Queues a task for the promises that were rejected with no handler, if there are any.
  virtual void notify_about_rejected_promises() = 0;
  /// Reports what the last task threw.
  virtual void report_exception() = 0;
  virtual Completion deliver(const UserInput& input, Gesture gesture) = 0;
};

struct LoopSetup {
  BrowserProfile profile;
  const World& world;
  const Limits& limits;
  Clock& clock;
  Backend& backend;
  Host& host;
  TraceSink* trace = nullptr;
  Figures* figures = nullptr;
};

/// A page's event loop, as Chrome runs it. It knows callbacks, not JavaScript.
class BrowserLoop {
 public:
  explicit BrowserLoop(const LoopSetup& setup);
  BrowserLoop(const BrowserLoop&) = delete;
  BrowserLoop& operator=(const BrowserLoop&) = delete;

  /// Runs the page's first task and all that follows, until nothing more can happen or a Halt ends it.
  void run_page(Callback main);

  /// Besides after each task, this is due whenever a callback leaves the JavaScript stack empty.
  void perform_microtask_checkpoint();

  QueuedId queue_task(TaskSource source, Callback callback, Duration delay = {}, Priority priority = Priority::normal);
  /// From another thread or process. Any two such tasks may race, unless the later moment follows from the earlier.
  QueuedId queue_from_outside(TaskSource source, Callback callback, Moment arrival, std::string_view note = {});
  /// By way of the browser's own process. Broadcasts keep their order, and one reaches all its channels at once.
  void broadcast(Callback deliver, bool is_first_channel);

  /// Decides whether the task that is running is past its deadline, and so must leave the rest to another.
  /// `is_harmless`: that changes nothing unless another task gets in between.
  bool must_yield(Moment deadline, bool is_harmless);

  /// Adds a source, such as a socket, that keeps the page going. When it is ready, `serve` queues its tasks.
  SourceId watch(std::function<void()> serve);
  void unwatch(SourceId source);
  void serve_sources();
  /// From now on other loops may give it work, so it calls `rest`, which waits for them, where it would have ended.
  void expect_letters(std::function<void()> rest);
  /// A worker's `close`: the task that is running is the last.
  void close() { is_closing_ = true; }
  /// Adds its phases to the figures. A loop that was set up with them has done so.
  void report_phases_to(Figures& figures);

  Tasks& tasks() { return tasks_; }
  TaskQueues& queues() { return queues_; }
  Timers& timers() { return timers_; }
  Ports& ports() { return ports_; }
  Frames& frames() { return frames_; }
  IdlePeriods& idle_periods() { return idle_periods_; }

 private:
  using Watchers = Slab<std::function<void()>>;

  void run();
  void run_task(QueuedTask task);
  void run_callback(Task& task);
  void update_the_rendering();
  bool wait_or_idle();
  void run_idle_callback();

  void queue_input();
  void hold_tasks_for_frame();
  Priority lowest_runnable();

  void begin_work(Phase phase);
  void end_work();
  void measure_work();
  void close_figures();

  BrowserProfile profile_;
  const World& world_;
  Clock& clock_;
  Backend& backend_;
  Host& host_;
  Figures* figures_;
  Tasks tasks_;
  TaskQueues queues_;
  PageState state_{world_, clock_, tasks_, queues_};
  Timers timers_{state_};
  Ports ports_{state_};
  Frames frames_{state_};
  IdlePeriods idle_periods_{state_, timers_, frames_};
  Watchers watchers_;
  std::function<void()> rest_;
  bool has_slept_ = false;
  bool is_closing_ = false;
  bool has_watched_ = false;
  Moment last_broadcast_;
  /// While set, the page's tasks wait for the frame that answers an input.
  std::optional<Moment> held_until_;
  std::optional<Instant> working_since_;
  bool is_in_checkpoint_ = false;
};

}  // namespace loopsim::browser
