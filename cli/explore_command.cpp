#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "cli/commands.h"
#include "sim/core/error.h"
#include "sim/explore/report.h"

namespace loopsim::cli {
namespace {

struct ExploreOptions : CommonOptions {
  std::filesystem::path file;
  std::vector<std::string> arguments;
  explore::SearchOptions search;
  bool json = false;
  bool unmerged = false;
};

/// One line on a terminal, and only once a search has taken a while.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  ~Progress() {
    if (is_shown_) std::fputs("\r\x1b[K", stderr);
  }

  void show(std::uint64_t schedules, std::size_t waiting, std::size_t orders) {
    const auto now = std::chrono::steady_clock::now();
    if (!is_terminal_ || now - last_ < std::chrono::milliseconds(200)) return;
    last_ = now;
    is_shown_ = true;
    fmt::print(stderr, "\r{} schedules run, {} waiting, {} orders\x1b[K", schedules, waiting, orders);
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

explore::Exploration search_with_progress(const explore::Subject& subject, explore::SearchOptions options) {
  Progress progress;
  options.progress = [&](auto... figures) { progress.show(figures...); };
  return explore::search(subject, options);
}

int run_explore(ExploreOptions& options) {
  if (options.overrides.io == IoMode::real) throw InputError("explore needs the virtual clock; leave out --io real");
  take_standard_input(options, {&options.file, 1});
  Scenario scenario = load_for_one_runtime(options.file, options.overrides, "explore");
  scenario.program.arguments = options.arguments;
  static auto* simulator = new Simulator(options.limits);  // The operating system clears it away faster than V8.
  const explore::Subject subject{*simulator, scenario.program, scenario.world, profile_for(scenario.runtimes.front())};
  options.search.merges = !options.unmerged;
  const explore::Exploration found = search_with_progress(subject, options.search);

  const Outcome& usual = found.orders.front().outcome;
  if (usual.was_cut_off()) {
    if (!options.json && usual.ending == Ending::limit) fmt::print("{}", found.orders.front().out);
    std::fflush(stdout);
    fmt::print(stderr, "loopsim: {}\n", usual.message);
    return usual.exit_code;
  }
  const explore::ReportOptions report{{options.file, options.overrides, options.arguments}, options.search.merges};
  fmt::print("{}", options.json ? explore::as_json(subject, found, report) : explore::as_text(subject, found, report));
  return 0;
}

}  // namespace

void add_explore_command(CLI::App& app, int& exit_code) {
  const auto options = std::make_shared<ExploreOptions>();
  options->search.jobs = std::max(1U, std::thread::hardware_concurrency());
  CLI::App& command = *app.add_subcommand("explore", "List every order that a scenario or program can print, and why");
  command.add_option("FILE", options->file, "A JSON scenario, or a program; - is standard input")
      ->required()
      ->type_name("");
  command.add_option("ARGS", options->arguments, "The program's own arguments")->type_name("");
  command.add_flag("--json", options->json, "Print the orders as JSON");
  add_search_budget(command, options->search.max_schedules);
  command.add_option("--jobs", options->search.jobs, "Processes to search with (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 512).description(""));
  command.add_flag("--unmerged", options->unmerged, "Also run equivalent schedules; these cannot be replayed")
      ->group("");
  add_common_options(command, *options);
  command.callback([options, &exit_code] { exit_code = run_explore(*options); });
}

}  // namespace loopsim::cli
