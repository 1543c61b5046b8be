#include <fmt/format.h>
#include <unistd.h>

#include <fstream>

#include "sim/core/error.h"
#include "sim/emit/emit.h"
#include "sim/io/temporary_folder.h"
#include "sim/verify/injected.h"
#include "sim/verify/process.h"
#include "sim/verify/real_runtime.h"
#include "sim/verify/working_copy.h"

namespace loopsim::verify {
namespace {

constexpr std::string_view start_notice = "[loopsim: started]";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// A script runs as it is, unless it needs something set up in its process.
std::filesystem::path main_file(const RealRequest& request) {
  const auto& [program, world] = std::tie(request.scenario.program, request.scenario.world);
  const bool needs_set_up = !request.stalls.empty() || world.until || !world.network.empty() || !world.clients.empty();
  if (!program.steps && !needs_set_up) return program.file;

  const auto emit_for = [&](int steps_offset) {
    std::string extra = request.stalls.empty() ? "" : injected::shake_node(request.stalls, steps_offset);
    if (world.until) extra += fmt::format("if (!process.send) require('fs').writeSync(2, '{}');\n", start_notice);
    const Scenario rest{.program = program, .world = {.network = world.network, .clients = world.clients}};
    return emit::emit(rest, "node", extra);
  };
  const emit::Emitted emitted = emit_for(emit_for(0).steps_offset);
  const std::string name = "steps-" + std::to_string(getpid());
  std::filesystem::path file = std::filesystem::temp_directory_path() / (name + std::string(emitted.extension));
  std::ofstream(file) << emitted.source;
  return file;
}

// `node -` would run the text from a callback of its input, inside the loop. `--eval` runs it before the loop, as we
// do.
std::vector<std::string> words_for(const RealRequest& request) {
  const Program& program = request.scenario.program;
  const std::filesystem::path main = main_file(request);
  if (!program.piped || program.steps) return {main};
  constexpr std::size_t longest_argument_kib = 127;  // Linux's limit.
  if (program.piped->size() > longest_argument_kib << 10 || program.piped->contains('\0')) {
    throw InputError(
        fmt::format("Node takes no piped program over {} KiB, or with a NUL; save it as a file", longest_argument_kib));
  }
  std::vector<std::string> words;
  if (main != program.file) words = {"--require", main};
  if (program.file.extension() == ".mjs") words.emplace_back("--input-type=module");
  words.insert(words.end(), {"--eval=" + *program.piped + '\n', "--", "-"});
  return words;
}

Observation watch_node(Process& node, std::optional<Duration> until, std::chrono::seconds timeout) {
  const Deadline start = WallClock::now();
  const Deadline deadline = deadline_after(timeout);
  Deadline cut = Deadline::max();
  std::string& out = node.heard(Process::out);
  std::string& err = node.heard(Process::err);
  const auto is_flooding = [&] { return out.size() + err.size() > most_real_output; };
  while (!node.exit_code() && !is_flooding() && node.listen(std::min(deadline, cut))) {
    if (!until || cut != Deadline::max() || !err.contains(start_notice)) continue;
    cut = WallClock::now() + *until;
    err.erase(err.find(start_notice), start_notice.size());
  }
  Observation seen{out, err, node.exit_code().value_or(0), false, WallClock::now() - start};
  if (node.exit_code()) return seen;
  seen.was_cut = WallClock::now() >= cut;
  if (!seen.was_cut) seen.mishap = is_flooding() ? "would not stop printing" : still_running(timeout);
  return seen;
}

class RealNode final : public RealRuntime {
 public:
  explicit RealNode(const Binary& binary) : binary_(binary.path) {}

  Observation run(const RealRequest& request) override {
    const auto& [program, world] = std::tie(request.scenario.program, request.scenario.world);
    const TemporaryFolder folder(world.files);
    fill_working_copy(program.directory, folder.path());
    Command command{.words = {binary_}, .directory = folder.path()};
    command.words.append_range(words_for(request));
    for (const auto& [name, value] : world.env) command.environment[name] = value;
    if (world.pool_size) command.environment["UV_THREADPOOL_SIZE"] = std::to_string(*world.pool_size);
    Process node(command);
    Observation seen = watch_node(node, world.until, request.timeout);
    seen.out = replaced(std::move(seen.out), folder.path().native(), program.directory.native());
    if (program.piped) seen.out = replaced(std::move(seen.out), "[eval]", "[stdin]");
    return seen;
  }

 private:
  std::string binary_;
};

}  // namespace

std::unique_ptr<RealRuntime> open_node(const Binary& binary) { return std::make_unique<RealNode>(binary); }

}  // namespace loopsim::verify
