#include "sim/check/check.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <ranges>
#include <utility>

#include "sim/check/check_file.h"
#include "sim/check/discover.h"
#include "sim/check/golden_store.h"
#include "sim/core/children.h"
#include "sim/core/error.h"
#include "sim/core/text.h"
#include "sim/scenario/files.h"

// Results travel from the children as CBOR, whose strings may hold any bytes.
namespace loopsim {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Footprint::Sighting, depth, state)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Footprint, paths)
}  // namespace loopsim

namespace loopsim::check {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, summary, diff, error_output)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileResult, problems, new_golden, doubts, seconds, footprint)

namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

auto part_for(Shard shard, const auto& all) {
  return all | std::views::drop(shard.index - 1) | std::views::stride(shard.count) | std::ranges::to<std::vector>();
}

FileResult check_with_footprint(const fs::path& file, const fs::path& golden, const Options& options,
                                Simulator& simulator, LastWords& last_words) {
  Footprint footprint;
  footprint.add(golden, Footprint::Depth::content);
  const FootprintRecording recording(footprint);
  FileResult result = check_file(file, golden, options, simulator, last_words);
  if (options.overrides.io == IoMode::real) footprint.renew();  // The program may have written what it read.
  result.footprint = footprint;
  return result;
}

/// A child that died cannot say what it read, so the file's neighbours stand in.
Footprint likely_footprint(const fs::path& file) {
  Footprint footprint;
  footprint.add(file, Footprint::Depth::content);
  if (const auto script = scenario::script_named_by(file)) footprint.add(*script, Footprint::Depth::content);
  std::error_code gone;
  for (const fs::path& other : fs::directory_iterator(fs::absolute(file).parent_path(), gone)) {
    if (scenario::extension_of(other).ends_with("js")) footprint.add(other, Footprint::Depth::content);
  }
  return footprint;
}

FileResult result_of(const Death& death, std::chrono::seconds timeout) {
  return {.problems = {{.summary = death.describe(timeout),
                        .error_output = death.reached_a_limit() ? "" : death.last_words}},
          .seconds = death.timed_out ? static_cast<double>(timeout.count()) : 0};
}

/// Only the parent writes, so a child can be killed at any moment.
void store_golden(const GoldenStore& store, const fs::path& file, FileResult& result) {
  try {
    if (result.verdict() != Verdict::updated) return;
    store.write(file, result.new_golden);
    if (!result.footprint.paths.empty()) result.footprint.renew(store.golden_of(file));
  } catch (const InputError& error) {
    result.problems.push_back({error.what()});
  }
}

void make_printable(FileResult& result) {
  result.file = printable(result.file);
  for (std::vector<Problem>* list : {&result.problems, &result.doubts}) {
    for (Problem& problem : *list) {
      problem = {printable(problem.summary), printable(problem.diff), printable(problem.error_output)};
    }
  }
}

std::vector<FileResult> check_each(const std::vector<fs::path>& files, const GoldenStore& store, const Options& options,
                                   Listener& listener, const Standing& standing) {
  std::vector<FileResult> results(files.size());
  std::vector<std::size_t> to_run;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto earlier = standing.find(printable(files[index].native()));
    if (earlier == standing.end()) {
      to_run.push_back(index);
    } else {
      results[index] = earlier->second;
    }
  }

  std::optional<Simulator> simulator;  // Each child fills its own copy.
  const auto perform = [&](std::size_t task, LastWords& last_words) {
    if (!simulator) simulator.emplace(options.limits);
    const fs::path& file = files[to_run[task]];
    const auto start = Clock::now();
    const auto check = options.keeps_footprints ? check_with_footprint : check_file;
    FileResult result = check(file, store.golden_of(file), options, *simulator, last_words);
    result.seconds = seconds_since(start);
    std::string answer;
    nlohmann::json::to_cbor(result, answer);
    return answer;
  };

  std::size_t finished = 0;
  std::size_t reported = 0;
  const auto report_next = [&] {
    while (reported < results.size() && !results[reported].file.empty()) listener.file_checked(results[reported++]);
    listener.progress(finished++, to_run.size());
  };
  const auto receive = [&](std::size_t task, const Answer& answer) {
    const fs::path& file = files[to_run[task]];
    FileResult& result = results[to_run[task]];
    result = answer ? nlohmann::json::from_cbor(*answer).get<FileResult>() : result_of(answer.error(), options.timeout);
    if (!answer && options.keeps_footprints) result.footprint = likely_footprint(file);
    result.file = file.string();
    store_golden(store, file, result);
    make_printable(result);
    report_next();
  };

  report_next();
  run_in_children({to_run.size(), options.jobs, options.timeout, perform, receive});
  return results;
}

}  // namespace

std::size_t Report::count(Verdict verdict) const { return std::ranges::count(results, verdict, &FileResult::verdict); }

Report check_files(const Options& options, Listener& listener, const Standing& standing) {
  const auto start = Clock::now();
  for (const std::string& runtime : options.overrides.runtimes) profile_for(runtime);
  if (options.update && options.overrides.io == IoMode::real) {
    throw InputError("goldens are recorded from virtual runs; leave out --io real with --update");
  }
  if (options.update && options.overrides.piped) throw InputError("standard input has no golden to --update");
  const GoldenStore store(options.golden_folder, options.paths);
  const Discovery discovery(options.paths);

  Report report{.found = discovery.files().size()};
  report.results = check_each(part_for(options.shard, discovery.files()), store, options, listener, standing);
  for (const fs::path& source : store.sources()) {
    if (discovery.is_abandoned(source)) report.orphans.push_back(printable(store.golden_of(source).native()));
  }
  report.orphans = part_for(options.shard, report.orphans);
  report.seconds = seconds_since(start);
  return report;
}

}  // namespace loopsim::check
