#include "sim/loop/browser/browser_loop.h"

#include <doctest/doctest.h>

namespace loopsim::browser {
namespace {

using namespace std::chrono_literals;
using Lines = std::vector<std::string>;

struct Page final : Host {
  explicit Page(World given = {}) : world(std::move(given)) {}

  static Callback call(std::function<void()> body) {
    return [body = std::move(body)] {
      body();
      return Completion::returned;
    };
  }
  Callback say(const char* line) {
    return call([this, line] { lines.emplace_back(line); });
  }
  Lines run(std::function<void()> main) {
    loop.run_page(call(std::move(main)));
    return lines;
  }

  void run_microtasks() override {}
  void notify_about_rejected_promises() override {}
  void report_exception() override {}
  Completion deliver(const UserInput&, Gesture gesture) override {
    return say(gesture == Gesture::press ? "press" : "release")();
  }

  World world;
  Limits limits;
  Clock clock;
  std::unique_ptr<Backend> backend = Backend::create(clock, world);
  BrowserLoop loop{{{}, world, limits, clock, *backend, *this}};
  Lines lines;
};

TEST_CASE("browser: a zero timer set after a long task beats one that is overdue") {
  Page page;
  CHECK(page.run([&] {
    page.loop.timers().start(10ms, page.say("overdue"));
    page.clock.advance(30ms);
    page.loop.timers().start(0ms, page.say("zero"));
  }) == Lines{"zero", "overdue"});
}

TEST_CASE("browser: a precise timer overtakes one within its leeway") {
  Page page;
  CHECK(page.run([&] {
    page.loop.timers().start(35ms, page.say("loose"));
    page.clock.advance(8ms);
    page.loop.timers().start(30ms, page.say("precise"));
  }) == Lines{"precise", "loose"});
}

TEST_CASE("browser: input goes first, then its frame, then the page's tasks by rank") {
  Page page({.input = {{10ms, "#go"}}});
  CHECK(page.run([&] {
    page.loop.idle_periods().request(page.say("idle"), {});
    page.loop.queue_task(TaskSource::scheduler, page.say("background"), {}, Priority::background);
    page.loop.queue_task(TaskSource::posted_message, page.say("message"));
    page.loop.frames().request_animation_frame(0, page.say("frame"));
    page.clock.advance(40ms);
  }) == Lines{"press", "release", "frame", "message", "background", "idle"});
}

}  // namespace
}  // namespace loopsim::browser
