#include "sim/loop/lambda_loop.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <ranges>
#include <stdexcept>

namespace loopsim {
namespace {

const NodeProfile& release_named(std::string_view runtime) {
  if (const NodeProfile* profile = find_node_profile(runtime)) return *profile;
  throw InputError(fmt::format("unknown release {:?}; expected one of {}", runtime,
                               fmt::join(node_profiles() | std::views::transform(&NodeProfile::name), ", ")));
}

Callback returning(LambdaLoop::Action action) {
  return [action = std::move(action)]() mutable {
    action();
    return Completion::returned;
  };
}

Delay valid_delay(Delay delay) {
  return delay.count() >= 1 && delay.count() <= std::numeric_limits<std::int32_t>::max() ? delay : Delay(1);
}

World with_own_wake_up(World world) {
  if (world.io == IoMode::real) world.costs.wake_up = {};  // A real sleep overshoots by itself.
  return world;
}

}  // namespace

LambdaLoop::LambdaLoop(std::string_view runtime, World world, Limits limits)
    : world_(with_own_wake_up(std::move(world))),
      limits_(limits),
      clock_(world_.until, nullptr, world_.io),
      backend_(Backend::create(clock_, world_)),
      loop_({release_named(runtime), world_, limits_, clock_, *backend_, *this}) {}

Outcome LambdaLoop::run(Action main) {
  if (std::exchange(has_run_, true)) throw std::logic_error("a LambdaLoop runs once");
  try {
    loop_.run_process({.main = returning(std::move(main))});
  } catch (Halt& halt) {
    return {halt.ending, halt.exit_code, std::move(halt.message), now()};
  }
  return {.time = now()};
}

TimerId LambdaLoop::set_timeout(Delay delay, Action action) {
  return loop_.timers().start(valid_delay(delay), returning(std::move(action)));
}

TimerId LambdaLoop::set_interval(Delay delay, Action action) {
  return loop_.timers().start(valid_delay(delay), returning(std::move(action)), {.repeats = true});
}

ImmediateId LambdaLoop::set_immediate(Action action) { return loop_.immediates().add(returning(std::move(action))); }

void LambdaLoop::next_tick(Action action) { loop_.callbacks().next_tick(returning(std::move(action))); }

void LambdaLoop::queue_microtask(Action action) {
  microtasks_.push_back(loop_.callbacks().schedule(TaskKind::microtask, returning(std::move(action))));
}

void LambdaLoop::queue_work(Duration work, Action done) {
  loop_.queue_work({JobKind::compute, Cost::exactly(work)}, returning(std::move(done)));
}

void LambdaLoop::run_microtasks() {
  while (!microtasks_.empty()) {
    Task microtask = std::move(microtasks_.front());
    microtasks_.pop_front();
    loop_.callbacks().run(microtask);
  }
}

}  // namespace loopsim
