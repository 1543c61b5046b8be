#include "sim/check/check.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "sim/check/check_file.h"
#include "sim/check/discover.h"
#include "sim/check/golden_store.h"
#include "sim/core/children.h"
#include "sim/core/error.h"
#include "sim/core/text.h"

namespace loopsim::check {

// Results travel from the children as CBOR, whose strings may hold any bytes.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, summary, diff, error_output)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileResult, problems, new_golden, doubts, seconds)

namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

std::vector<fs::path> files_in_shard(const Discovery& discovery, Shard shard) {
  std::vector<fs::path> files;
  for (std::size_t position = 0; const fs::path& file : discovery.files()) {
    if (position++ % shard.count == shard.index - 1) files.push_back(file);
  }
  return files;
}

FileResult result_of(const Death& death, std::chrono::seconds timeout) {
  return {.problems = {{.summary = death.describe(timeout),
                        .error_output = death.reached_a_limit() ? "" : death.last_words}},
          .seconds = death.timed_out ? static_cast<double>(timeout.count()) : 0};
}

/// Only the parent writes, so a child can be killed at any moment.
void store_golden(const GoldenStore& store, const fs::path& file, FileResult& result) {
  try {
    if (result.verdict() == Verdict::updated) store.write(file, result.new_golden);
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
                                   Listener& listener) {
  std::optional<Simulator> simulator;  // Each child fills its own copy.
  const auto perform = [&](std::size_t task, LastWords& last_words) {
    if (!simulator) simulator.emplace(options.limits);
    const auto start = Clock::now();
    FileResult result = check_file(files[task], store.golden_of(files[task]), options, *simulator, last_words);
    result.seconds = seconds_since(start);
    std::string answer;
    nlohmann::json::to_cbor(result, answer);
    return answer;
  };

  std::vector<FileResult> results(files.size());
  std::size_t finished = 0;
  std::size_t reported = 0;
  const auto receive = [&](std::size_t task, const Answer& answer) {
    FileResult& result = results[task];
    result = answer ? nlohmann::json::from_cbor(*answer).get<FileResult>() : result_of(answer.error(), options.timeout);
    result.file = files[task].string();
    store_golden(store, files[task], result);
    make_printable(result);
    while (reported < results.size() && !results[reported].file.empty()) listener.file_checked(results[reported++]);
    listener.progress(++finished, files.size());
  };

  listener.progress(0, files.size());
  run_in_children({files.size(), options.jobs, options.timeout, perform, receive});
  return results;
}

}  // namespace

std::size_t Report::count(Verdict verdict) const { return std::ranges::count(results, verdict, &FileResult::verdict); }

Report check_files(const Options& options, Listener& listener) {
  const auto start = Clock::now();
  for (const std::string& runtime : options.overrides.runtimes) profile_for(runtime);
  if (options.update && options.overrides.io == IoMode::real) {
    throw InputError("goldens are recorded from virtual runs; leave out --io real with --update");
  }
  const GoldenStore store(options.golden_folder, options.paths);
  const Discovery discovery(options.paths);

  Report report{.found = discovery.files().size()};
  report.results = check_each(files_in_shard(discovery, options.shard), store, options, listener);
  for (const fs::path& source : store.sources()) {
    if (discovery.is_abandoned(source)) report.orphans.push_back(printable(store.golden_of(source).native()));
  }
  report.seconds = seconds_since(start);
  return report;
}

}  // namespace loopsim::check
