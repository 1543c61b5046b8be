#include "sim/loop/lambda_loop.h"

#include <doctest/doctest.h>

#include <stdexcept>
#include <string>

namespace loopsim {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a lambda loop follows the release that it is given") {
  const auto order_in = [](std::string_view runtime) {
    LambdaLoop loop(runtime);
    std::string order;
    loop.run([&] {
      for (int timer = 0; timer < 2; ++timer) {
        loop.set_timeout(0ms, [&] {
          order += 'T';
          loop.queue_microtask([&] { order += 'm'; });
          loop.next_tick([&] { order += 't'; });
        });
      }
      loop.clear(loop.set_immediate([&] { order += '!'; }));
      loop.block(5ms);
    });
    return order;
  };
  CHECK(order_in("node") == "TtmTtm");
  CHECK(order_in("node10") == "TTttmm");
  CHECK_THROWS_AS(LambdaLoop("chrome"), InputError);
}

TEST_CASE("a lambda loop's interval runs until it is cleared, on either clock") {
  for (const IoMode io : {IoMode::simulated, IoMode::real}) {
    LambdaLoop loop("node", {.io = io});
    int rounds = 0;
    bool has_worked = false;
    TimerId interval{};
    const Outcome outcome = loop.run([&] {
      loop.queue_work(5ms, [&] { has_worked = true; });
      interval = loop.set_interval(2ms, [&] {
        if (++rounds == 3) loop.clear(interval);
      });
    });
    CHECK(rounds == 3);
    CHECK(has_worked);
    CHECK(outcome.time >= 5ms);
  }
}

TEST_CASE("a lambda loop says how it ended") {
  LambdaLoop timed("node", {.until = 1s});
  CHECK(timed.run([&] { timed.set_interval(1ms, [] {}); }).ending == Ending::until);

  LambdaLoop endless("node", {}, {.callbacks = 100});
  std::function<void()> again = [&] { endless.queue_microtask(again); };
  CHECK(endless.run(again).ending == Ending::limit);

  LambdaLoop exiting;
  CHECK(exiting.run([&] { exiting.set_immediate([] { LambdaLoop::exit(3); }); }).exit_code == 3);
  CHECK_THROWS_AS(exiting.run([] {}), std::logic_error);

  LambdaLoop failing;
  CHECK_THROWS_AS(failing.run([&] { failing.set_timeout(1ms, [] { throw std::range_error(""); }); }), std::range_error);
}

}  // namespace
}  // namespace loopsim
