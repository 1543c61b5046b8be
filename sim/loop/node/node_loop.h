#pragma once

#include "sim/core/world.h"
#include "sim/io/backend.h"
#include "sim/loop/node/immediates.h"
#include "sim/loop/node/loop_health.h"
#include "sim/loop/node/pool_history.h"
#include "sim/loop/node/timers.h"

namespace loopsim {

class Figures;

struct LoopSetup {
  const NodeProfile& profile;
  const World& world;
  const Limits& limits;
  Clock& clock;
  Backend& backend;
  LoopHost& host;
  TraceSink* trace = nullptr;
};

/// The three calls that a Node process makes from outside its loop.
struct Lifetime {
  Callback main;
  std::function<Completion()> before_exit = [] { return Completion::returned; };
  Callback exit = [] { return Completion::returned; };
};

/// Node's event loop, as libuv runs it. It knows callbacks, not JavaScript.
class NodeLoop {
 public:
  explicit NodeLoop(const LoopSetup& setup);
  NodeLoop(const NodeLoop&) = delete;
  NodeLoop& operator=(const NodeLoop&) = delete;

  /// Measures this loop, in a lane of its own.
  void report_to(Figures& figures);

  /// Runs a process from its main script to its `exit` event, unless a Halt ends it sooner.
  void run_process(Lifetime lifetime);

  Backend& backend() { return backend_; }
  PoolHistory& pool_history() { return pool_history_; }
  Callbacks& callbacks() { return state_.callbacks; }
  Timers& timers() { return *timers_; }
  Immediates& immediates() { return immediates_; }
  LoopHealth& health() { return health_; }

  /// Gives the thread pool a job; `done` runs in the poll phase. A trace adds the note to its label.
  void queue_work(Job job, Callback done, std::string_view note = {});

  /// Adds a source, such as a socket. Each poll that finds it ready calls `serve`, which runs its callbacks.
  SourceId watch(std::function<void()> serve);
  /// The source may be the one that is being served.
  void unwatch(SourceId source);
  /// Whether it counts as an active ref handle. At first it does not.
  void keep_alive(SourceId source, bool keeps);

  /// Has the source served straight after the pool, with which it shares a descriptor, as ports do.
  void share_wake_up_with_pool(SourceId source) { ports_source_ = source; }
  [[nodiscard]] bool is_serving_wake_up() const { return is_serving_wake_up_; }
  /// Whether the loop would surely go to sleep now, unless a letter came.
  bool has_only_letters_to_wait_for();

  /// Holds back an I/O callback for the pending phase.
  void defer(Callback callback);
  /// Has the pending phase call `serve`, which runs its own callbacks.
  void defer_serving(std::function<void()> serve);
  /// Closes a handle; `closed` runs in the close phase.
  void close(Callback closed, TaskTag handle = {});

 private:
  struct Watcher {
    std::function<void()> serve;
    bool keeps_alive = false;
  };

  void run();
  void run_timers();
  void run_pending();
  void poll();
  void sleep();
  void note_pool_state(const Backend::Outlook& outlook);
  void serve(SourceId source);
  [[gnu::noinline]] void finish_jobs(bool ends_poll);
  void run_closing();
  void run_start_up_tasks();

  [[nodiscard]] bool alive() const;
  [[nodiscard]] bool has_work_at_hand() const;
  [[nodiscard]] bool has_nothing_queued() const;
  bool start_up_tasks_wake_poll();
  std::optional<Event> wake_time();

  LoopState state_;
  Backend& backend_;
  std::unique_ptr<Timers> timers_;
  Immediates immediates_;
  LoopHealth health_{state_.costs.wake_up.typical};
  Slab<Task> requests_;
  PoolHistory pool_history_;
  Slab<Watcher> watchers_;
  SourceId ports_source_ = pool_source;
  bool is_serving_wake_up_ = false;
  std::size_t live_watchers_ = 0;
  std::vector<Task> pending_;
  int start_up_tasks_;
};

}  // namespace loopsim
