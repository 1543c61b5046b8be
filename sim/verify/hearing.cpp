#include "sim/verify/hearing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <ranges>

#include "sim/check/diff.h"
#include "sim/core/text.h"
#include "sim/verify/pursuit.h"

namespace loopsim::verify {
namespace {

constexpr std::uint64_t listing_share = 50;
constexpr std::uint64_t stall_share = 10;
constexpr int most_extra_runs = 10;
constexpr std::size_t most_orders_shaken = 20;
constexpr std::size_t most_lines_of_a_diff = 200;
constexpr std::size_t most_lines_of_stderr = 30;

/// The alarm ends this process, and its parent says why.
auto within(std::chrono::seconds timeout, const auto& work) {
  alarm(static_cast<unsigned>(timeout.count()));
  auto result = work();
  alarm(0);
  return result;
}

// The list need not be whole, since an order that it lacks is pursued. So it gets a small share of the budget.
explore::Exploration predict(const explore::Subject& subject, Coverage coverage, const Options& options) {
  return within(options.timeout, [&] {
    return coverage.samples ? sample(subject, *coverage.samples)
                            : search(subject, {.max_schedules = options.max_schedules / listing_share + 1});
  });
}

std::string with_ending(std::string_view out, int exit_code, bool was_cut) {
  std::string text = escaped(out);
  if (exit_code == 0 && !was_cut) return text;
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text + (was_cut ? "(still running at the time limit)\n" : fmt::format("(exit {})\n", exit_code));
}

}  // namespace

Hearing::Hearing(const explore::Subject& subject, const Scenario& scenario, RealRuntime& runtime,
                 const Options& options)
    : subject_(subject),
      scenario_(scenario),
      runtime_(runtime),
      options_(options),
      found_(predict(subject, scenario.search, options)),
      likeness_(subject, found_) {}

Result Hearing::run() {
  const Outcome& usual = found_.orders.front().outcome;
  if (usual.ending == Ending::refused) return {.verdict = Verdict::error, .reason = usual.message};
  if (usual.ending == Ending::limit) return {.verdict = Verdict::undecided, .reason = usual.message};
  std::erase_if(found_.orders, [](const explore::Order& order) { return !order.outcome.message.empty(); });
  for (const explore::Order& order : found_.orders) {
    result_.orders.push_back({order.out, order.outcome.exit_code, {}, 0, 0, format_token(order.schedule)});
  }

  for (int run = 0; run < options_.runs; ++run) {
    if (!sample_once()) return result_;
  }
  // A stall is an accident, so it does not explain every run.
  const auto has_only_stalls = [this] {
    return !has_seen(Standing::predicted) && !has_seen(Standing::undecided) && !has_seen(Standing::unpredicted);
  };
  for (int run = 0; run < most_extra_runs && has_only_stalls(); ++run) {
    if (!sample_once()) return result_;
  }
  if (options_.shakes) shake();
  conclude();
  return result_;
}

Observation Hearing::observe(Stalls stalls) {
  const explore::Order& usual = found_.orders.front();
  return runtime_.run({scenario_, options_.timeout, std::move(stalls), usual.outcome.time, lines_of(usual.out).size()});
}

bool Hearing::sample_once() {
  const Observation seen = observe({});
  if (!seen.mishap.empty()) {
    result_.verdict = Verdict::failed;
    result_.reason = "the real run " + seen.mishap;
    result_.orders.push_back({.out = clipped(seen.out, most_lines_of_a_diff),
                              .standing = Standing::unpredicted,
                              .runs = 1,
                              .remark = "it did not finish",
                              .err = clipped(seen.err, most_lines_of_stderr)});
    return false;
  }
  Tally* tally = tally_of(seen);
  if (tally == nullptr) tally = &result_.orders.emplace_back(within(options_.timeout, [&] { return judge(seen); }));
  ++tally->runs;
  return true;
}

Tally* Hearing::tally_of(const Observation& seen) {
  for (std::size_t index = 0; index < result_.orders.size(); ++index) {
    Tally& tally = result_.orders[index];
    const bool is_listed = index < found_.orders.size();
    if (is_listed && seen.was_cut != (found_.orders[index].outcome.ending == Ending::until)) continue;
    if (tally.exit_code == seen.exit_code && likeness_.same_text(tally.out, seen.out)) return &tally;
  }
  return nullptr;
}

Tally Hearing::judge(const Observation& seen) const {
  Tally tally{seen.out, seen.exit_code};
  const Duration usual_jitter = scenario_.world.jitter;
  Pursuit pursuit;
  if (!found_.is_complete() || scenario_.world.until) {
    pursuit = pursue(subject_, likeness_, seen, usual_jitter, options_.max_schedules);
  }
  if (pursuit.schedule) {
    tally.schedule = format_token(*pursuit.schedule);
    if (seen.was_cut) tally.remark = "up to where the time limit fell";
    return tally;
  }

  tally.diff = diff_against_nearest(seen);
  // No stall was longer than the run.
  for (Duration jitter = usual_jitter; jitter < seen.took;) {
    jitter = std::min(std::max(4 * jitter, from_ms(5)), from_ms(std::ceil(to_ms(seen.took))));
    const Pursuit longer = pursue(subject_, likeness_, seen, jitter, options_.max_schedules / stall_share + 1);
    if (!longer.is_complete) tally.remark = "no longer stall was found to explain it, but that search was cut short";
    if (!longer.schedule) continue;
    tally.standing = Standing::stalled;
    tally.schedule = format_token(*longer.schedule);
    std::vector<std::string> causes = causes_of(subject_, *longer.schedule);
    if (causes.empty()) causes.emplace_back("the run had come more or less far at the time limit");
    tally.remark = fmt::format("a longer stall explains it, and --jitter {} allows it: {}", to_ms(jitter),
                               fmt::join(causes, "; "));
    return tally;
  }
  tally.standing = pursuit.is_complete ? Standing::unpredicted : Standing::undecided;
  tally.err = clipped(seen.err, most_lines_of_stderr);
  return tally;
}

std::string Hearing::diff_against_nearest(const Observation& seen) const {
  constexpr std::size_t most_compared = 200;
  const std::string real = with_ending(seen.out, seen.exit_code, seen.was_cut);
  const auto text_of = [](const explore::Order& order) {
    return with_ending(order.out, order.outcome.exit_code, order.outcome.ending == Ending::until);
  };
  const auto distance = [&](const explore::Order& order) {
    const std::string predicted = text_of(order);
    const std::string marks = check::edit_script(lines_of(predicted), lines_of(real));
    return std::ssize(marks) - std::ranges::count(marks, ' ');
  };
  const auto nearest =
      std::ranges::min_element(std::span(found_.orders) | std::views::take(most_compared), {}, distance);
  return "--- nearest predicted\n+++ real\n" +
         clipped(check::unified_diff(text_of(*nearest), real), most_lines_of_a_diff);
}

bool Hearing::has_seen(Standing standing) const {
  return std::ranges::any_of(result_.orders,
                             [=](const Tally& each) { return each.standing == standing && each.runs > 0; });
}

// A shaken run is evidence for an order, and none against the runtime: the stall may have landed anywhere.
void Hearing::shake() {
  std::size_t shaken = 0;
  for (std::size_t index = 0; index < found_.orders.size(); ++index) {
    const auto is_shown = [&] { return result_.orders[index].runs + result_.orders[index].shaken_runs > 0; };
    if (is_shown()) continue;
    if (++shaken > most_orders_shaken) {
      return result_.notes.push_back(fmt::format("only {} orders were shaken for", most_orders_shaken));
    }
    for (const Stalls& stalls : ways_to_shake(subject_, found_.orders[index].schedule)) {
      if (is_shown()) break;
      const Observation seen = observe(stalls);
      Tally* tally = seen.mishap.empty() ? tally_of(seen) : nullptr;
      if (tally != nullptr && tally->runs == 0 && ++tally->shaken_runs == 1) tally->remark = "by " + describe(stalls);
    }
  }
}

void Hearing::conclude() {
  if (!found_.is_complete()) result_.notes.push_back("more orders may be possible: " + found_.shortfall);
  if (!likeness_.is_exact())
    result_.notes.emplace_back("numbers that come from the clock or the seed were not compared");
  const auto rule = [this](Verdict verdict, std::string_view reason) {
    result_.verdict = verdict;
    result_.reason = reason;
  };
  if (has_seen(Standing::unpredicted)) return rule(Verdict::failed, "it printed an order that was not predicted");
  if (has_seen(Standing::undecided)) {
    return rule(Verdict::undecided, "the search could neither find an order nor rule it out; raise --max-schedules");
  }
  if (!has_seen(Standing::predicted)) {
    rule(Verdict::failed,
         "no run printed a predicted order, and a stall every time is no accident. If this machine is "
         "that slow, raise --jitter");
  }
}

}  // namespace loopsim::verify
