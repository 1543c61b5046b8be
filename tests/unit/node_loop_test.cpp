// The loop on its own: C++ lambdas in place of JavaScript.

#include "sim/loop/node/node_loop.h"

#include <doctest/doctest.h>

#include <random>
#include <set>
#include <string>

#include "sim/io/virtual_backend.h"

namespace loopsim {
namespace {

using namespace std::chrono_literals;
using Lines = std::vector<std::string>;

Job job_of(Duration work) { return {JobKind::compute, Cost::exactly(work)}; }

struct Process final : LoopHost, TraceSink {
  explicit Process(std::string_view runtime = "node", World given = {}, Chooser* chooser = nullptr)
      : world(std::move(given)),
        clock(world.until, chooser),
        loop({*find_node_profile(runtime), world, limits, clock, backend, *this, this}) {}

  Lines run(const std::function<void()>& main) {
    loop.run_process({.main = [&main] {
      main();
      return Completion::returned;
    }});
    return lines;
  }

  static Callback call(std::function<void()> body) {
    return [body = std::move(body)] {
      body();
      return Completion::returned;
    };
  }
  Callback say(const char* line) {
    return call([this, line] { lines.emplace_back(line); });
  }

  void run_microtasks() override {
    for (; !microtasks.empty(); microtasks.pop_front()) microtasks.front()();
  }
  Rejections report_rejections() override { return Rejections::none; }
  void handle_uncaught() override { lines.emplace_back("caught"); }
  void record(const TraceEvent& event) override { events.push_back(event); }

  World world;
  Limits limits;
  Clock clock;
  VirtualBackend backend{clock, world};
  NodeLoop loop;
  std::deque<Callback> microtasks;
  Lines lines;
  std::vector<TraceEvent> events;
};

TEST_CASE("one turn runs every phase in libuv's order") {
  Process node;
  const Lines order = node.run([&] {
    node.loop.close(node.say("closed first"));
    node.loop.close(node.say("closed second"));
    node.loop.immediates().add(node.say("immediate"));
    node.loop.queue_work(job_of(1ms), node.say("poll"));
    node.loop.defer(node.say("pending"));
    node.loop.timers().start(1ms, node.say("timer"));
    node.microtasks.push_back(node.say("microtask"));
    node.loop.callbacks().next_tick(node.say("tick"));
    node.clock.advance(5ms);
  });
  CHECK(order == Lines{"tick", "microtask", "timer", "pending", "poll", "immediate", "closed second", "closed first"});
}

TEST_CASE("a callback deferred from poll precedes the immediates, except in Node 10") {
  const auto order_in = [](std::string_view runtime) {
    Process node(runtime);
    return node.run([&] {
      node.loop.queue_work(job_of(1ms), Process::call([&] {
                             node.loop.immediates().add(node.say("immediate"));
                             node.loop.defer(node.say("pending"));
                           }));
    });
  };
  CHECK(order_in("node18") == Lines{"pending", "immediate"});
  CHECK(order_in("node10") == Lines{"immediate", "pending"});
}

TEST_CASE("a handle closed in the close phase waits a whole turn") {
  Process node;
  const Lines order = node.run([&] {
    node.loop.close(Process::call([&] {
      node.loop.close(node.say("closed"));
      node.loop.immediates().add(node.say("immediate"));
    }));
  });
  CHECK(order == Lines{"immediate", "closed"});
}

TEST_CASE("the trace gives each callback's cause and phase") {
  Process node;
  node.run([&] {
    node.loop.timers().clear(node.loop.timers().start(1ms, node.say("never")));
    node.loop.timers().start(5ms, Process::call([&] { node.loop.immediates().add(node.say("immediate")); }));
  });
  const auto find = [&](TraceEvent::Kind kind, TaskKind task) {
    const auto found = std::ranges::find_if(
        node.events, [&](const auto& event) { return event.kind == kind && event.task.kind == task; });
    REQUIRE(found != node.events.end());
    return *found;
  };
  using enum TraceEvent::Kind;
  CHECK(find(cancelled, TaskKind::timer).cause == find(started, TaskKind::main).task.id);
  CHECK(find(scheduled, TaskKind::immediate).cause == find(started, TaskKind::timer).task.id);
  CHECK(find(started, TaskKind::timer).phase == Phase::timers);
  CHECK(find(started, TaskKind::immediate).phase == Phase::check);
  CHECK(std::ranges::is_sorted(node.events, {}, &TraceEvent::time));
}

TEST_CASE("equal jobs end in waves, slowed when they outnumber the cores") {
  for (const int threads : {1, 2, 3, 8}) {
    for (const int cores : {1, 8}) {
      Process node("node", {.pool_size = threads, .cores = cores});
      constexpr int jobs = 24;
      node.run([&] {
        for (int job = 0; job < jobs; ++job) node.loop.queue_work(job_of(100ms), node.say("done"));
      });
      CHECK(node.lines.size() == jobs);
      CHECK(std::chrono::floor<std::chrono::duration<int, std::deci>>(node.clock.now()).count() ==
            jobs / std::min(threads, cores));
    }
  }
}

TEST_CASE("random timers fire once, never early, and only if they were not cleared") {
  for (const NodeProfile& profile : node_profiles()) {
    for (unsigned seed = 1; seed <= 20; ++seed) {
      CAPTURE(profile.name);
      CAPTURE(seed);
      std::mt19937 random(seed);
      Process node(profile.name);
      std::vector<TimerId> ids;
      std::set<std::size_t> live;
      std::function<void()> churn = [&] {
        for (int step = 0; step < 3 && ids.size() < 600; ++step) {
          const Millis delay(1 + random() % 200);
          const Instant earliest = node.clock.now() + delay - 1ms;
          const std::size_t index = ids.size();
          live.insert(index);
          ids.push_back(node.loop.timers().start(delay, Process::call([&, index, earliest] {
                                                   REQUIRE(live.erase(index) == 1);
                                                   REQUIRE(node.clock.now() > earliest);
                                                   churn();
                                                 })));
          const std::size_t victim = random() % (ids.size() * 2);
          if (victim >= ids.size()) continue;
          node.loop.timers().clear(ids[victim]);
          live.erase(victim);
        }
      };
      node.run([&] {
        for (int round = 0; round < 100; ++round) churn();
      });
      CHECK(ids.size() == 600);
      CHECK(live.empty());
    }
  }
}

}  // namespace
}  // namespace loopsim
