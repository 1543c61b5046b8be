#include "sim/loop/node/expiry_queue.h"

#include <doctest/doctest.h>

#include <random>
#include <set>

namespace loopsim {
namespace {

TEST_CASE("an expiry queue gives its items in order, however they come and go") {
  using namespace std::chrono_literals;
  // From many in each millisecond to every wheel in use.
  for (const Duration span : std::initializer_list<Duration>{2ms, 500ms, 1h, 24h * 365 * 50}) {
    std::mt19937_64 random(span.count());
    ExpiryQueue<std::uint64_t> queue;
    std::set<std::pair<Instant, std::uint64_t>> expected;
    std::uint64_t serial = 0;
    bool agrees = true;
    // Each round grows or shrinks it, and pushes fall on both sides of the horizon.
    for (const unsigned pushes_in_ten : {9U, 4U, 8U, 1U, 0U}) {
      for (int step = 0; step < 8000; ++step) {
        if (random() % 10 < pushes_in_ten) {
          const Instant expiry(random() % span.count() / 1000 * 1000);
          ++serial;
          queue.push({expiry, serial, serial});
          expected.emplace(expiry, serial);
        } else if (!expected.empty()) {
          if (step % 50 == 0) queue.look_ahead(16);
          agrees &= queue.front().item == expected.begin()->second;
          queue.pop();
          expected.erase(expected.begin());
        }
      }
      queue.erase_if([](const auto& place) { return place.item % 7 == 0; });
      std::erase_if(expected, [](const auto& place) { return place.second % 7 == 0; });
      CHECK(queue.size() == expected.size());
    }
    CHECK(agrees);
    CHECK(queue.empty());
  }
}

}  // namespace
}  // namespace loopsim
