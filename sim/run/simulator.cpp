#include "sim/run/simulator.h"

#include "sim/js/watchdog.h"
#include "sim/node/node_realm.h"
#include "sim/run/snapshots.h"
#include "sim/threads/crew.h"
#include "sim/threads/group.h"
#include "sim/trace/between_loops.h"
#include "sim/web/web_realm.h"

namespace loopsim {
namespace {

Halt unless_cut(Clock& clock, Halt halt) {
  try {
    if (halt.ending == Ending::exited) clock.check_end();
    return halt;
  } catch (const Halt& cut) {
    return cut;
  }
}

}  // namespace

Simulator::Simulator(const Limits& limits)
    : limits_(limits), watchdog_(std::make_unique<js::Watchdog>(limits_)), crew_(std::make_unique<threads::Crew>()) {}

Simulator::~Simulator() = default;

Outcome Simulator::run(const RunRequest& request) {
  web::Guesses own;
  web::Guesses& guesses = request.guesses != nullptr ? *request.guesses : own;
  Outcome outcome = run_once(request, guesses);
  if (guesses.doubts.empty() || !request.checks_guesses || outcome.was_cut_off()) return outcome;
  if (auto question = guess_that_matters(request, guesses)) {
    return {Ending::refused, exit_cannot, std::move(*question), outcome.time, outcome.effort};
  }
  return outcome;
}

std::optional<std::string> Simulator::guess_that_matters(const RunRequest& request, const web::Guesses& guesses) {
  World world = request.world;
  world.io = IoMode::simulated;
  const auto result_with = [&](web::Guesses& other) {
    CapturedOutput output;
    const int exit_code = run_once({request.program, world, request.profile, output}, other).exit_code;
    return std::pair(std::move(output.out), exit_code);
  };
  web::Guesses usual_guesses;
  const auto usual = result_with(usual_guesses);
  web::DoubtQueue doubts(guesses.doubts);
  while (const std::optional<web::Doubt> doubt = doubts.take()) {
    constexpr std::size_t most_doubts = 500;
    if (doubts.in_all() > most_doubts) return "too many other answers remain to rule out that " + doubt->question;
    web::Guesses other{*doubt};
    if (result_with(other) != usual) return doubt->question;
    doubts.add(*doubt, other.doubts);
  }
  return std::nullopt;
}

Outcome Simulator::run_once(const RunRequest& request, web::Guesses& guesses) {
  const js::Snapshot& snapshot = snapshot_for(request);
  js::Engine& engine = js::Engine::for_next_run(engines_[&snapshot], limits_.memory_mb << 20, snapshot);
  const js::Watchdog::Watch watch(*watchdog_, engine, request.output);
  const v8::Isolate::Scope isolate_scope(engine.isolate());
  const v8::HandleScope handle_scope(engine.isolate());
  Clock clock(request.world.until, request.chooser, request.world.io);
  std::optional<trace::Handovers> handovers;  // It must outlive the workers.
  threads::Group group(clock, request.world, *crew_);
  group.race_probe = request.race_probe;
  group.decisions = request.decisions;
  RunRequest main = request;
  main.thread = &group.main();
  if (request.trace != nullptr) main.trace = &handovers.emplace(*request.trace);
  try {
    if (request.profile.is_browser()) {
      web::WebRealm page(engine, clock, main, limits_);
      page.guesses = &guesses;
      page.run();
    }
    node::NodeRealm(engine, clock, main, limits_).run();
  } catch (Halt& main_halt) {
    Halt halt = group.finish(unless_cut(clock, std::move(main_halt)));
    // So that a search does not try many runs like this one.
    if (watchdog_->verdict()) clock.add_effort(Duration(std::chrono::seconds(limits_.cpu_seconds)).count());
    constexpr int status_bits = 0xff;
    return {halt.ending,    halt.exit_code & status_bits,       std::move(halt.message), clock.now(),
            clock.effort(), clock.may_have_raced(request.world)};
  }
}

}  // namespace loopsim
