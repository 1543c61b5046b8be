#include "sim/explore/time_bounds.h"

#include <doctest/doctest.h>

#include <random>
#include <ranges>

#include "sim/core/error.h"
#include "sim/explore/schedule.h"

namespace loopsim::explore {
namespace {

using namespace std::chrono_literals;

bool allows(TimeBounds& bounds, Time early, Time late) {
  const TimeBounds::Mark before = bounds.mark();
  const bool fits = bounds.require(early, late);
  bounds.undo(before);
  return fits;
}

TEST_CASE("the stalls on a chain share the jitter") {
  TimeBounds bounds(5ms);
  const PointId first = bounds.between({}, 1ms, 2ms);
  const PointId second = bounds.between({first}, 1ms, 2ms);
  CHECK(allows(bounds, {0, 9ms}, {second}));
  CHECK_FALSE(allows(bounds, {0, 9ms + 1ns}, {second}));
  CHECK_FALSE(allows(bounds, {second}, {0, 2ms - 1ns}));
  REQUIRE(bounds.require({0, 6ms}, {first}));
  CHECK_FALSE(allows(bounds, {first, 4ms}, {second}));
}

TEST_CASE("two readings a moment apart can straddle one millisecond, but not two") {
  TimeBounds bounds(0ms);
  const PointId before = bounds.whole_ms({});
  const PointId after = bounds.whole_ms({bounds.between({}, 1us, 2us)});
  CHECK(allows(bounds, {before, 1ms}, {after}));
  CHECK(allows(bounds, {after}, {before}));
  CHECK_FALSE(allows(bounds, {before, 1ms + 1ns}, {after}));
}

TEST_CASE("a conflict of a nanosecond is found at once, however wide the ranges") {
  TimeBounds bounds(5ms);
  const PointId one = bounds.between({}, 0s, 100s);
  const PointId other = bounds.between({}, 0s, 100s);
  const PointId later = bounds.later_of({one}, {0, 1s});
  REQUIRE(bounds.require({one}, {other}));
  CHECK_FALSE(allows(bounds, {other, 1ns}, {one}));
  CHECK(allows(bounds, {other, 1ns}, {later}));
  CHECK(bounds.effort() < 1000);
}

TEST_CASE("so is one on two cycles that hold each other up") {
  TimeBounds bounds(5ms);
  const PointId start = bounds.between({}, 0s, 100s);
  const PointId one = bounds.between({start}, 1ms, 1ms);
  const PointId other = bounds.between({start}, 1ms, 1ms);
  const PointId later = bounds.later_of({one}, {other});
  const PointId rival = bounds.between({}, 0s, 100s);
  REQUIRE(bounds.require({one}, {rival}));
  REQUIRE(bounds.require({other}, {rival}));
  CHECK_FALSE(allows(bounds, {rival, 1ns}, {later}));
  CHECK(bounds.effort() < 1000);
}

TEST_CASE("a question about the last of many timers takes no more work than one about an early timer") {
  TimeBounds bounds(5ms);
  PointId now = 0;
  std::vector<std::uint64_t> efforts;
  while (efforts.size() < 200) {
    const std::uint64_t before = bounds.effort();
    const PointId start = bounds.whole_ms({bounds.between({now}, 1us, 300us)});
    const PointId due = bounds.later_of({start, 10ms}, {start, 1ms});
    now = bounds.later_of({bounds.between({due}, 0ms, 2ms)}, {bounds.between({now}, 0ms, 0ms)});
    REQUIRE_FALSE(allows(bounds, {bounds.whole_ms({now}), 1ns}, {due}));
    REQUIRE_FALSE(allows(bounds, {now}, {0, 10ms * efforts.size()}));
    efforts.push_back(bounds.effort() - before);
  }
  CHECK(efforts.back() <= 2 * efforts[5]);
}

TEST_CASE("ten times the frames, or the timers of one delay, take about ten times the work") {
  const auto frames = [](int count) {
    TimeBounds bounds(5ms);
    Time tick{bounds.between({}, 0ms, 16ms)};
    for (PointId now = tick.point; count-- > 0;) {
      now = bounds.between({now}, 1us, 300us);
      tick.offset += 16ms;
      REQUIRE_FALSE(bounds.allows(tick, {now}));
      REQUIRE(bounds.require({now}, tick));
      now = bounds.between({bounds.later_of({now}, tick)}, 0ms, 1ms);
    }
    return bounds.effort();
  };
  const auto timers = [](int count) {
    TimeBounds bounds(5ms);
    PointId clock = 0;
    std::vector<Time> dues;
    while (count-- > 0) dues.push_back({bounds.whole_ms({clock = bounds.between({clock}, 139ns, 52us)}), 10ms});
    PointId now = clock = bounds.later_of({clock}, dues.front());
    for (const Time due : dues | std::views::drop(1)) {
      REQUIRE(bounds.allows({now, 1ns}, due));
      clock = bounds.later_of({bounds.between({clock}, 206ns, 100us)}, {bounds.between(due, 0ms, 2ms)});
      now = bounds.within({bounds.later_of({now}, due)}, {clock});
    }
    return bounds.effort();
  };
  CHECK(frames(3000) < 12 * frames(300));
  CHECK(timers(5000) < 25 * timers(500));
}

TEST_CASE("asking gives the answer that requiring would, in a long run") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  for (int run = 0; run < 20; ++run) {
    TimeBounds bounds(5ms);
    PointId last = 0;
    const auto some_time = [&] {
      const PointId back = random() % (random() % 3 == 0 ? 200 : 3);
      return Time{last - std::min(back, last), random() % 2 == 0 ? 0us : std::chrono::microseconds(random() % 3000)};
    };
    for (int step = 0; step < 300; ++step) {
      const Time one = some_time();
      const Time other = some_time();
      const bool fits = allows(bounds, one, other);
      REQUIRE(bounds.allows(one, other) == fits);
      if (fits && step % 20 == 0) REQUIRE(bounds.require(one, other));
      last = step % 5 == 0   ? bounds.later_of(one, other)
             : step % 7 == 0 ? bounds.whole_ms(one)
                             : bounds.between({last}, 1us, 50us);
    }
  }
}

TEST_CASE("whatever is true of one real set of times is allowed, and then its opposite is not") {
  for (unsigned seed = 1; seed <= 200; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto up_to = [&](Duration most) { return Duration(random() % (most.count() + 1)); };
    Duration stall_left = 2ms;
    TimeBounds bounds(stall_left);
    std::vector<Duration> times{up_to(1ms - 1ns)};
    const auto any = [&] { return static_cast<PointId>(random() % times.size()); };
    while (times.size() < 40) {
      const PointId one = any();
      const PointId other = any();
      if (const auto kind = random() % 4; kind == 0) {
        bounds.whole_ms({one});
        times.push_back(std::chrono::floor<std::chrono::milliseconds>(times[one]));
      } else if (kind == 1) {
        bounds.later_of({one}, {other});
        times.push_back(std::max(times[one], times[other]));
      } else {
        const Duration least = up_to(1ms);
        const Duration range = up_to(2ms);
        const Duration stall = up_to(stall_left);
        stall_left -= stall;
        bounds.between({one}, least, least + range);
        times.push_back(times[one] + least + up_to(range) + stall);
      }
      const Duration gap = times[other] - times[one];
      REQUIRE(bounds.require({one, gap}, {other}));
      REQUIRE_FALSE(allows(bounds, {other, 1ns}, {one, gap}));
    }
  }
}

TEST_CASE("a token comes back as it was, and a damaged one is refused or means itself") {
  const Schedule schedule{4'000'000'000, from_ms(0.25), {{0, 1}, {17, 3}}, 0x0a1e};
  const std::string token = format_token(schedule);
  CHECK(token == "s4000000000j0.25-0.1-17.3-0a1e");
  CHECK(parse_token(token) == schedule);
  for (std::size_t place = 0; place < token.size(); ++place) {
    for (const char letter : std::string_view("-.9ejs \0", 8)) {
      std::string damaged = token;
      damaged[place] = letter;
      try {
        const Schedule read = parse_token(damaged);
        CHECK(parse_token(format_token(read)) == read);
      } catch (const InputError& error) {
        CHECK(error.what() == doctest::Contains("is not a schedule"));
      }
    }
  }
}

}  // namespace
}  // namespace loopsim::explore
