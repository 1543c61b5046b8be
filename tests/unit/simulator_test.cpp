#include "sim/run/simulator.h"

#include <doctest/doctest.h>

#include "sim/core/choices.h"
#include "sim/core/trace.h"

namespace loopsim {
namespace {

struct Run {
  Outcome outcome;
  std::string out;
};

Run run(Simulator& simulator, const std::string& source, Chooser* chooser = nullptr, TraceSink* trace = nullptr) {
  const Program program{.file = "/virtual/main.js", .steps = LoweredSteps{.source = source}, .directory = "/virtual"};
  CapturedOutput output;
  Outcome outcome = simulator.run({program, {}, *find_runtime("node"), output, chooser, trace});
  return {std::move(outcome), output.out};
}

TEST_CASE("a run leaves nothing behind for the next, however it ends") {
  const std::string probe =
      "console.log(Math.random(), Date.now(), typeof leak, [].leak, +setTimeout(() => console.log(performance.now())))";
  const std::string mess =
      "globalThis.leak = Array.prototype.leak = Math.random(); Promise.reject(1); setTimeout(() => console.log(1));"
      "queueMicrotask(() => console.log(2)); process.nextTick(() => console.log(3));";
  Simulator simulator({.steps = 10'000'000, .memory_mb = 32});
  const std::string first = run(simulator, probe).out;
  CHECK(first.contains("undefined undefined"));

  const std::vector<std::pair<std::string, Ending>> endings = {
      {"throw 1", Ending::exited},
      {"Promise.resolve().then(() => process.exit())", Ending::exited},
      {"for (;;);", Ending::limit},
      {"for (const all = []; ; ) all.push(Array(1e5).fill(1.5))", Ending::limit},
      {"for (const all = []; ; ) try { all.push(new Uint8Array(1e6)) } catch { console.log('caught') }", Ending::limit},
      {"require('tls').connect()", Ending::refused},
  };
  for (const auto& [source, ending] : endings) {
    CAPTURE(source);
    const Run messy = run(simulator, mess + source);
    CHECK(messy.outcome.ending == ending);
    CHECK(!messy.out.contains("caught"));
    CHECK(run(simulator, probe).out == first);
  }
}

TEST_CASE("trace events reach a JavaScript run") {
  struct Printed final : TraceSink {
    std::string text;
    void record(const TraceEvent& event) override {
      if (event.kind == TraceEvent::Kind::output) text += event.text;
    }
  } trace;
  const std::string race = "setTimeout(() => console.log('2 ms'), 2); setTimeout(() => console.log('1 ms'), 1);";
  Simulator simulator;
  CHECK(run(simulator, race).out == "1 ms\n2 ms\n");
  CHECK(run(simulator, race, nullptr, &trace).out == "1 ms\n2 ms\n");
  CHECK(trace.text == "1 ms\n2 ms\n");
}

}  // namespace
}  // namespace loopsim
