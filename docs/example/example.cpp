// Node's event loop, with lambdas in place of JavaScript.

#include <sim/loop/lambda_loop.h>

#include <iostream>

using namespace std::chrono_literals;

int main() {
  loopsim::LambdaLoop loop("node24", {.pool_size = 2});
  const auto say = [&](const char* what) { std::cout << loop.now() / 100ms * 100 << " ms: " << what << '\n'; };

  const loopsim::Outcome outcome = loop.run([&] {
    loop.set_timeout(1h, [&] { say("an hour has passed"); });
    for (int job = 0; job < 3; ++job) loop.queue_work(100ms, [&] { say("a job is done"); });
    loop.set_immediate([&] { say("immediate"); });
    loop.queue_microtask([&] { say("microtask"); });
    loop.next_tick([&] { say("tick"); });
  });
  return outcome.exit_code;
}
