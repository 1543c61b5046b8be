// Holds the goldens of scenarios/ against the real Node 24, which runs the same lowered steps.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include <set>

#include "sim/check/golden.h"
#include "sim/check/golden_store.h"
#include "sim/check/text.h"
#include "sim/scenario/files.h"
#include "sim/scenario/scenario.h"
#include "sim/scenario/vocabulary.h"
#include "tests/unit/scratch_folder.h"

namespace loopsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view real_steps = R"(
const { pbkdf2, pbkdf2Sync } = require('crypto');
exports.block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const start = performance.now();
pbkdf2Sync('', '', 20000, 32, 'sha256');
const roundsPerMs = 20000 / (performance.now() - start);
exports.pool = (ms, done) => pbkdf2('', '', Math.ceil(ms * roundsPerMs), 32, 'sha256', done);
)";

fs::path project() { return fs::absolute(__FILE__).parent_path().parent_path().parent_path(); }

std::vector<fs::path> library() {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(project() / "scenarios")) {
    if (scenario::is_scenario(entry.path())) files.push_back(entry.path());
  }
  REQUIRE(!files.empty());
  return files;
}

check::Order run_in_real_node(const Scenario& scenario) {
  const ScratchFolder folder;
  std::string source = scenario.program.steps->source;
  const std::string_view steps_module = "loopsim:steps";
  if (source.contains(steps_module)) source.replace(source.find(steps_module), steps_module.size(), "./steps.cjs");
  const char* const main = scenario.program.steps->format == ModuleFormat::module ? "main.mjs" : "main.cjs";
  folder.write(main, source);
  folder.write("steps.cjs", real_steps);
  for (const auto& [name, content] : scenario.world.files) folder.write(name, content);
  fs::create_symlink(project() / ".deps/env/bin/node", "node");

  const std::string command =
      fmt::format("env -i UV_THREADPOOL_SIZE={} ./node {} >out 2>err", scenario.world.pool_size.value_or(4), main);
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): the command is fixed.
  return {check::escaped(scenario::read_file("out", 1)), WEXITSTATUS(status)};
}

TEST_CASE("real Node prints the library's goldens") {
  const std::set<fs::path> without_one_real_output{"timeout-races-immediate", "six-jobs-four-threads",
                                                   "block-delays-a-timer", "endless-interval"};
  const check::GoldenStore store(project() / "golden");
  for (const fs::path& file : library()) {
    if (without_one_real_output.contains(file.stem())) continue;
    CAPTURE(file);
    const fs::path golden_file = store.golden_of(file.lexically_relative(project()));
    const check::Order golden = check::parse_golden(scenario::read_file(golden_file, 1), "golden").at("node24").at(0);
    // A busy machine can stall Node for longer than the gap between two timers.
    check::Order real = run_in_real_node(load_scenario(file));
    for (int retry = 0; retry < 2 && real != golden; ++retry) real = run_in_real_node(load_scenario(file));
    CHECK(real.output == golden.output);
    CHECK(real.exit_code == golden.exit_code);
  }
}

TEST_CASE("the library describes each scenario, and shows every step that Node has") {
  std::string all;
  for (const fs::path& file : library()) {
    CHECK_MESSAGE(!load_scenario(file).description.empty(), file);
    all += scenario::read_file(file, 1);
  }
  for (const std::string_view step : scenario::step_names()) {
    if (step == "requestAnimationFrame" || step == "requestIdleCallback") continue;
    CHECK_MESSAGE(all.contains(fmt::format(R"("op": "{}")", step)), step);
  }
}

}  // namespace
}  // namespace loopsim
