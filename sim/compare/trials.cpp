#include "sim/compare/trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/core/children.h"
#include "sim/core/error.h"
#include "sim/explore/search.h"
#include "sim/io/real_setting.h"
#include "sim/run/simulator.h"

namespace loopsim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reading, name, value)

namespace compare {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, output, exit_code, failure, readings, orders, may_have_more_orders)

namespace {

void add_orders(const explore::Subject& subject, Coverage coverage, std::uint64_t max_schedules, Trial& trial) {
  const explore::Exploration found =
      coverage.samples ? sample(subject, *coverage.samples) : search(subject, {.max_schedules = max_schedules});
  for (const explore::Order& order : found.orders) {
    if (order.outcome.message.empty()) trial.orders.emplace(order.out, order.outcome.exit_code);
  }
  trial.may_have_more_orders = !found.caveat().empty();
}

Trial run_trial(const Plan& plan, const std::filesystem::path& file, const Variant& variant, Simulator& simulator,
                LastWords& last_words) {
  try {
    Scenario scenario = load_scenario(file, variant.overrides);
    const RealSetting setting(scenario.program, scenario.world);
    Capture output(&last_words);
    Figures figures;
    RunRequest request{scenario.program, scenario.world, profile_for(scenario.runtimes.front()), output};
    request.figures = &figures;
    const Outcome outcome = simulator.run(request);
    Trial trial{{}, std::move(output.text.out), outcome.exit_code, outcome.message, figures.close(outcome.time)};
    if (plan.max_schedules && trial.failure.empty()) {
      add_orders({simulator, scenario.program, scenario.world, request.profile, &last_words}, scenario.search,
                 *plan.max_schedules, trial);
    }
    return trial;
  } catch (const InputError& error) {
    return {.exit_code = exit_cannot, .failure = error.what()};
  }
}

Trial trial_of(const Answer& answer, std::chrono::seconds timeout) {
  if (answer) return nlohmann::json::from_cbor(*answer).get<Trial>();
  return {.exit_code = answer.error().reached_a_limit() ? exit_limit : exit_cannot,
          .failure = answer.error().describe(timeout)};
}

}  // namespace

std::vector<Variant> variants_of(const Overrides& base, const std::vector<int>& pool_sizes) {
  std::vector<Variant> by_runtime;
  for (const std::string& runtime : base.runtimes) {
    by_runtime.emplace_back(base.runtimes.size() > 1 ? runtime : "", base).overrides.runtimes = {runtime};
  }
  if (by_runtime.empty()) by_runtime.push_back({"", base});
  if (pool_sizes.empty()) return by_runtime;

  std::vector<Variant> variants;
  for (const Variant& runtime : by_runtime) {
    for (const int size : pool_sizes) {
      Variant& variant = variants.emplace_back(runtime);
      variant.overrides.pool_size = size;
      if (pool_sizes.size() > 1) variant.label += fmt::format("{}pool {}", variant.label.empty() ? "" : " ", size);
    }
  }
  return variants;
}

std::vector<Trial> with_unshared_order(std::vector<Trial> trials) {
  std::set<std::pair<std::string, int>> all;
  for (const Trial& trial : trials) all.insert_range(trial.orders);
  for (const auto& order : all) {
    const auto cannot = [&](const Trial& trial) {
      return !trial.may_have_more_orders && !trial.orders.contains(order);
    };
    if (std::ranges::none_of(trials, cannot)) continue;
    for (Trial& trial : trials) {
      if (trial.orders.contains(order)) std::tie(trial.output, trial.exit_code) = order;
    }
    return trials;
  }
  return {};
}

void run_trials(const Plan& plan,
                const std::function<void(const std::filesystem::path&, const std::vector<Trial>&)>& report) {
  const std::size_t ways = plan.variants.size();
  std::optional<Simulator> simulator;  // Each child fills its own copy.
  const auto perform = [&](std::size_t task, LastWords& last_words) {
    if (!simulator) simulator.emplace(plan.limits);
    std::string answer;
    nlohmann::json::to_cbor(
        run_trial(plan, plan.files[task / ways], plan.variants[task % ways], *simulator, last_words), answer);
    return answer;
  };

  std::map<std::size_t, Trial> early;
  std::vector<Trial> trials;
  std::size_t next = 0;
  const auto receive = [&](std::size_t task, const Answer& answer) {
    early[task] = trial_of(answer, plan.timeout);
    for (; early.contains(next); ++next) {
      trials.emplace_back(std::move(early.extract(next).mapped())).label = plan.variants[next % ways].label;
      if (trials.size() == ways) report(plan.files[next / ways], std::exchange(trials, {}));
    }
  };
  run_in_children({plan.files.size() * ways, plan.jobs, plan.timeout, perform, receive});
}

}  // namespace compare
}  // namespace loopsim
