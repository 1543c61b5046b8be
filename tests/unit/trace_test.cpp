// Holds the trace against the run that it comes from, for every recorded program.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "sim/run/simulator.h"
#include "sim/scenario/scenario.h"
#include "sim/trace/names.h"
#include "sim/trace/replay.h"

namespace loopsim {
namespace {

namespace fs = std::filesystem;
using trace::LiveTask;

/// Notes each way in which a trace fails to agree with itself.
struct Audit final : TraceSink {
  CapturedOutput printed;
  std::set<std::string> faults;
  std::size_t microtasks = 0;
  std::size_t unforeseen = 0;

  void record(const TraceEvent& event) override {
    using enum TraceEvent::Kind;
    const trace::LoopPicture& loop = replay_.loop(event.loop);
    if (event.kind == output) printed.write(Stream::out, event.text);
    if (event.kind == error_output) printed.write(Stream::err, event.text);
    if (event.kind == scheduled) check_cause(event);
    if (event.kind == started) check_start(event, loop);
    if (event.kind == finished)
      expect(!loop.running.empty() && loop.running.back().tag.id == event.task.id, "ends unstarted");
    if (event.kind == job_started) expect(!replay_.threads().contains(event.number), "two jobs share a thread");
    if (event.kind == TraceEvent::Kind::sleep) {
      expect(loop.running.empty(), "sleeps in a callback");
      expect(loop.size(Queue::closing) + loop.size(Queue::pending) == 0, "sleeps with callbacks at hand");
    }
    if (event.kind != job_started && event.kind != job_finished && event.kind != frame) {
      expect(std::exchange(times_[event.loop], event.time) <= event.time, "time goes back");
    }
    replay_.record(event);
  }

  /// For a run that ended with nothing left to do.
  void check_end() {
    for (const Queue queue : {Queue::microtasks, Queue::ticks, Queue::timers, Queue::immediates, Queue::pool}) {
      for (const LiveTask* task : replay_.loop(0).contents(queue)) {
        expect(!task->keeps_alive || has_exited_.contains(task->cause), "never runs: " + task->details.label);
      }
    }
  }
  bool has_run_dry = false;

 private:
  void expect(bool holds, const std::string& fault) {
    if (!holds) faults.insert(fault);
  }

  void check_cause(const TraceEvent& event) {
    const bool is_entry = known_.empty();
    expect(is_entry ? event.task.kind == TaskKind::main : known_.contains(event.cause),
           "no cause: " + event.details->label);
    expect(!event.details->label.empty(), "no label");
    known_.insert(event.task.id);
    if (event.task.kind == TaskKind::exit || has_exited_.contains(event.cause)) has_exited_.insert(event.task.id);
    has_run_dry |= event.task.kind == TaskKind::exit && event.loop == 0;
    microtasks += event.task.kind == TaskKind::microtask ? 1 : 0;
    unforeseen += event.jumps_queue ? 1 : 0;
  }

  void check_start(const TraceEvent& event, const trace::LoopPicture& loop) {
    const LiveTask* task = loop.find(event.task.id);
    if (task == nullptr) return expect(false, "starts from no queue");
    const std::string name = fmt::format("{} at {}", task->details.label, trace::name_of(task->details.origin));
    const bool is_in_page = event.phase >= Phase::task;
    if (is_in_page && loop.running.empty() && task->queue != Queue::microtasks) {
      expect(loop.size(Queue::microtasks) == 0, name + " overtakes a microtask");
    }
    if (task->queue == Queue::pool)
      expect(task->job_finished.value_or(Instant::max()) <= event.time, name + " is not done");
    expect(task->due.value_or(Instant{}) <= event.time, name + " is early");
    if (event.phase == Phase::task && task->queue > Queue::microtasks)
      expect(task->priority.has_value(), name + " is not ready");
    for (const LiveTask* ahead : loop.contents(task->queue)) {
      if (ahead == task) break;
      expect(may_overtake(*task, *ahead, is_in_page), fmt::format("{} overtakes {}", name, ahead->details.label));
    }
  }

  [[nodiscard]] bool may_overtake(const LiveTask& task, const LiveTask& ahead, bool is_in_page) const {
    switch (task.queue) {
      case Queue::none:
      case Queue::io:
        return true;  // Each socket has its own order.
      // Node serves its timers list by list, and Chrome keeps delayed tasks apart from the others.
      case Queue::timers:
        return is_in_page ? (task.due == task.scheduled) != (ahead.due == ahead.scheduled)
                          : task.details.label != ahead.details.label;
      case Queue::scheduler: return task.priority == ahead.priority && task.due.has_value() != ahead.due.has_value();
      case Queue::port_messages: return !is_in_page;                 // Node serves port by port.
      case Queue::idle_callbacks: return task.priority.has_value();  // It has timed out.
      default: return false;
    }
  }

  trace::Replay replay_;
  std::set<TaskId> known_;
  std::set<TaskId> has_exited_;  // The exit event, and what it leads to.
  std::map<std::uint32_t, Instant> times_;
};

/// Each recorded program, or the scenario that gives it its world.
std::set<fs::path> inputs_in(const fs::path& folder) {
  std::set<fs::path> inputs;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    const std::string type = file.extension();
    if (file.filename().native().starts_with('_') || (type != ".js" && type != ".mjs" && type != ".html")) continue;
    const fs::path scenario = fs::path(file).replace_extension(".json");
    inputs.insert(exists(scenario) ? scenario : file);
  }
  return inputs;
}

bool is_recorded(fs::path input, const std::string& runtime) {
  std::ifstream recording(input.replace_extension(".recorded"));
  return nlohmann::json::parse(recording).contains(runtime);
}

void audit_folder(const std::string& folder, const std::string& runtime) {
  Simulator simulator;
  std::size_t microtasks = 0;
  std::size_t unforeseen = 0;
  for (const fs::path& input : inputs_in(fs::path(LOOPSIM_SOURCE_DIR) / "tests" / folder)) {
    if (!is_recorded(input, runtime)) continue;
    INFO(input.filename().native(), " on ", runtime);
    Overrides overrides;
    overrides.runtimes = {runtime};
    const Scenario scenario = load_scenario(input, overrides);
    CapturedOutput plain;
    CapturedOutput traced;
    Audit audit;
    const Outcome expected = simulator.run({scenario.program, scenario.world, profile_for(runtime), plain});
    const Outcome outcome =
        simulator.run({scenario.program, scenario.world, profile_for(runtime), traced, nullptr, &audit});
    CHECK(traced.out == plain.out);
    CHECK(outcome.exit_code == expected.exit_code);
    CHECK(outcome.time.count() == expected.time.count());
    CHECK(audit.printed.out == plain.out);
    CHECK(audit.printed.err == plain.err);
    if (outcome.ending == Ending::exited && (audit.has_run_dry || runtime == "chrome")) audit.check_end();
    for (const std::string& fault : audit.faults) FAIL_CHECK(fault);
    microtasks += audit.microtasks;
    unforeseen += audit.unforeseen;
  }
  CHECK(microtasks > 0);
  CHECK(unforeseen * 50 < microtasks);
}

TEST_CASE("a trace agrees with its run, and its queues with what runs next") {
  audit_folder("corpus", "node24");
  audit_folder("corpus", "node10");
  audit_folder("browser", "chrome");
}

}  // namespace
}  // namespace loopsim
