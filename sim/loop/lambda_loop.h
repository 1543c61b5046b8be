#pragma once

#include <deque>
#include <functional>
#include <string_view>

#include "sim/loop/node/node_loop.h"

namespace loopsim {

/// A Node process whose callbacks are C++ lambdas: a NodeLoop, with all that it needs around it.
class LambdaLoop final : LoopHost {
 public:
  using Action = std::move_only_function<void()>;

  /// Throws InputError unless `runtime` names a release of Node.
  explicit LambdaLoop(std::string_view runtime = "node", World world = {}, Limits limits = {});

  /// Runs `main` as the main script, and then the loop, until nothing keeps it alive, or `exit`, `World::until` or a
  /// limit ends it. What a callback throws comes out of here. A loop runs once.
  Outcome run(Action main);

  /// As in Node, a delay under 1 ms or over 2^31 - 1 ms is 1 ms.
  TimerId set_timeout(Delay delay, Action action);
  TimerId set_interval(Delay delay, Action action);
  ImmediateId set_immediate(Action action);
  void clear(TimerId timer) { loop_.timers().clear(timer); }
  void clear(ImmediateId immediate) { loop_.immediates().clear(immediate); }
  void next_tick(Action action);
  void queue_microtask(Action action);
  /// Holds a thread of the pool for that long; `done` then runs in the poll phase.
  void queue_work(Duration work, Action done);
  /// Holds the loop's own thread.
  void block(Duration duration) { clock_.block(duration); }
  /// Only from a callback. It throws Halt, which must be let through.
  [[noreturn]] static void exit(int code) { throw Halt::exit(code); }

  [[nodiscard]] Instant now() const { return clock_.now(); }
  /// For the rest, such as unref and the pending and close phases.
  NodeLoop& node_loop() { return loop_; }

 private:
  void run_microtasks() override;
  Rejections report_rejections() override { return Rejections::none; }
  void handle_uncaught() override { exit(1); }

  World world_;
  Limits limits_;
  Clock clock_;
  std::unique_ptr<Backend> backend_;
  NodeLoop loop_;
  std::deque<Task> microtasks_;
  bool has_run_ = false;
};

}  // namespace loopsim
