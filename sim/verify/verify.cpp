#include "sim/verify/verify.h"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "sim/core/error.h"
#include "sim/verify/hearing.h"
#include "sim/verify/plan.h"
#include "sim/verify/process.h"

namespace loopsim::verify {

// Results travel from the children as CBOR, whose strings may hold any bytes.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, out, exit_code, standing, runs, shaken_runs, schedule, remark, diff, err)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, verdict, reason, orders, notes, seconds)

namespace {

/// What a child keeps from file to file.
class Bench {
 public:
  explicit Bench(const Options& options) : options_(options), simulator_(options.limits) {}

  Result verify(const Pairing& pairing, LastWords& last_words) try {
    if (pairing.profile == nullptr) return {.verdict = Verdict::skipped, .reason = "it is for another runtime"};
    const Scenario scenario = load_scenario(pairing.file, options_.overrides);
    const bool is_browser = pairing.profile->is_browser();
    if (is_browser && (scenario.world.hidden || scenario.world.frame_rate != World().frame_rate)) {
      return {.verdict = Verdict::skipped, .reason = "headless Chrome has no hidden tab and no other frame rate"};
    }
    std::unique_ptr<RealRuntime>& runtime = runtimes_[pairing.binary.path];
    if (!runtime) runtime = is_browser ? open_chrome(pairing.binary) : open_node(pairing.binary);
    const explore::Subject subject{simulator_, scenario.program, scenario.world, *pairing.profile, &last_words};
    return Hearing(subject, scenario, *runtime, options_).run();
  } catch (const InputError& error) {
    alarm(0);
    return {.verdict = Verdict::error, .reason = error.what()};
  }

 private:
  const Options& options_;
  Simulator simulator_;
  std::map<std::filesystem::path, std::unique_ptr<RealRuntime>> runtimes_;
};

Result result_of(const Answer& answer, std::chrono::seconds timeout) {
  if (answer) return nlohmann::json::from_cbor(*answer).get<Result>();
  return {.verdict = answer.error().reached_a_limit() ? Verdict::undecided : Verdict::error,
          .reason = "the prediction: " + answer.error().describe(timeout)};
}

}  // namespace

std::vector<Result> verify_files(const Options& options, const std::function<void(const Result&)>& report) {
  if (options.overrides.io == IoMode::real) throw InputError("predictions need the virtual clock; leave out --io real");
  const std::vector<Pairing> pairings = pair_files_with_binaries(options);

  std::optional<Bench> bench;  // Each child fills its own copy.
  const auto perform = [&](std::size_t task, LastWords& last_words) {
    if (!bench) bench.emplace(options);
    const auto start = WallClock::now();
    Result result = bench->verify(pairings[task], last_words);
    result.seconds = std::chrono::duration<double>(WallClock::now() - start).count();
    std::string answer;
    nlohmann::json::to_cbor(result, answer);
    return answer;
  };

  std::vector<Result> results(pairings.size());
  std::size_t reported = 0;
  const auto receive = [&](std::size_t task, const Answer& answer) {
    Result& result = results[task] = result_of(answer, options.timeout);
    result.file = pairings[task].file;
    result.version = pairings[task].binary.version;
    if (pairings[task].profile != nullptr) result.runtime = pairings[task].profile->name;
    while (reported < results.size() && !results[reported].file.empty()) report(results[reported++]);
  };
  run_in_children({pairings.size(), options.jobs, {}, perform, receive});
  return results;
}

}  // namespace loopsim::verify
