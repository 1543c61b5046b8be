#include "sim/check/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "sim/check/compare.h"
#include "sim/core/text.h"
#include "sim/explore/causes.h"

namespace loopsim::check {
namespace {

Order as_recorded(const explore::Order& order) {
  return {escaped(order.out), order.outcome.exit_code, order.outcome.ending == Ending::until};
}

/// The one that shares the longest start with it.
const Order& nearest(const std::vector<Order>& orders, const Order& order) {
  return *std::ranges::max_element(orders, {}, [&](const Order& other) {
    return std::ranges::mismatch(other.output, order.output).in1 - other.output.begin();
  });
}

}  // namespace

Findings::Findings(const explore::Subject& subject, Coverage coverage, std::uint64_t max_schedules,
                   explore::Invocation invocation, bool needs_figures)
    : subject_(subject), coverage_(coverage), invocation_(std::move(invocation)) {
  if (!is_real()) {
    found_ = coverage.samples ? sample(subject, *coverage.samples) : search(subject, {.max_schedules = max_schedules});
    return;
  }
  Figures figures;
  explore::Trial trial = try_plainly(subject, needs_figures ? &figures : nullptr);
  real_readings_ = figures.close(trial.outcome.time);
  found_.orders = {{trial.outcome, std::move(trial.out), std::move(trial.err), trial.schedule}};
}

Section Findings::section() const {
  return {found_.orders | std::views::transform(as_recorded) | std::ranges::to<std::vector>(), coverage_};
}

std::vector<Problem> Findings::against(const Expectations& expect) const {
  for (const explore::Order& order : found_.orders) {
    if (auto problems = faults_of(order, expect); !problems.empty()) return in_order(order, std::move(problems));
  }
  for (const explore::Order* variant : found_.variants()) {
    if (auto problems = faults_of(*variant, expect); !problems.empty()) return in_order(*variant, std::move(problems));
  }
  if (is_real()) return {};
  if (expect.deterministic) {
    if (auto problems = against_determinism(*expect.deterministic); !problems.empty()) return problems;
  }
  if (coverage_.samples || found_.is_complete()) return {};
  return {
      {fmt::format("the search is incomplete after {} schedules, so it proves nothing: {}. To check fewer orders, "
                   R"(give the scenario "search": "default" or a number of samples, or use --search)",
                   fmt::group_digits(found_.schedules), found_.shortfall)}};
}

std::vector<Problem> Findings::faults_of(const explore::Order& order, const Expectations& expect) const {
  if (order.outcome.was_cut_off()) return {{order.outcome.message}};
  std::vector<Problem> problems = compare_with_expectations(expect, order.out, order.outcome.exit_code);
  if (expect.budgets.empty()) return problems;
  for (std::string& message : broken_budgets(expect.budgets, readings_of(order)))
    problems.push_back({std::move(message)});
  return problems;
}

Readings Findings::readings_of(const explore::Order& order) const {
  if (real_readings_) return *real_readings_;
  Figures figures;
  explore::Navigator navigator(order.schedule);
  CapturedOutput output;
  RunRequest request{subject_.program, subject_.world, subject_.profile, output};
  if (&order != &usual()) request.chooser = &navigator;
  request.figures = &figures;
  return figures.close(subject_.simulator.run(request).time);
}

std::vector<Problem> Findings::against_determinism(bool expected) const {
  const std::vector<const explore::Order*> variants = found_.variants();
  if (found_.orders.size() == 1 && variants.empty()) {
    if (!expected) return {{"expect.deterministic is false, but only one order was found"}};
    if (coverage_.samples) return {{R"(expect.deterministic needs "search": "all")"}};
    return {};
  }
  if (!expected) return {};
  const explore::Order& other = found_.orders.size() > 1 ? found_.orders[1] : *variants.front();
  std::vector<Problem> problems = compare_orders(as_recorded(usual()), "the default order", as_recorded(other));
  problems.resize(1);
  problems[0].summary = found_.orders.size() > 1
                            ? fmt::format("expect.deterministic: there are {} orders", found_.orders.size())
                            : fmt::format("expect.deterministic: {} can vary", found_.what_varies());
  return in_order(other, std::move(problems));
}

std::vector<Problem> Findings::against(const Section& recorded, std::string_view golden_file) const {
  const Order first = as_recorded(usual());
  // A real run may take any of the orders.
  const bool may_be_any = is_real() && std::ranges::contains(recorded.orders, first);
  if (may_be_any) return {};
  const Order& expected = is_real() ? nearest(recorded.orders, first) : recorded.orders.front();
  if (expected != first) return in_order(usual(), compare_orders(expected, golden_file, first));
  if (!recorded.search) return {};
  if (recorded.search != coverage_) {
    if (coverage_.samples == 0) return {};
    return {{fmt::format("the golden was recorded with search {}, not {}; --update records it anew",
                         recorded.search->text(), coverage_.text())}};
  }

  std::set<Order> unmatched(recorded.orders.begin(), recorded.orders.end());
  for (const explore::Order& order : found_.orders) {
    const Order actual = as_recorded(order);
    if (unmatched.erase(actual) == 1) continue;
    std::vector<Problem> problems = compare_orders(nearest(recorded.orders, actual), golden_file, actual);
    problems[0].summary = fmt::format("a new order is possible: there are {}, and the golden has {}",
                                      found_.orders.size(), recorded.orders.size());
    return in_order(order, std::move(problems));
  }
  if (unmatched.empty()) return {};
  const Order& lost = *unmatched.begin();
  std::vector<Problem> problems = compare_orders(lost, golden_file, nearest(section().orders, lost));
  problems[0].summary = fmt::format("an order in the golden is no longer possible: there are {}, and it has {}",
                                    found_.orders.size(), recorded.orders.size());
  return problems;
}

std::vector<Problem> Findings::in_order(const explore::Order& order, std::vector<Problem> problems) const {
  problems.back().error_output = order.err;
  if (&order == &usual()) return problems;
  for (const std::string& cause : causes_of(subject_, order.schedule)) problems.push_back({"cause: " + cause});
  problems.push_back({"replay: " + invocation_.replay(format_token(order.schedule))});
  return problems;
}

}  // namespace loopsim::check
