#include "sim/verify/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <ranges>
#include <utility>

#include "sim/check/junit.h"
#include "sim/core/error.h"
#include "sim/core/text.h"

namespace loopsim::verify {
namespace {

constexpr std::array verdict_names{"passed", "skipped", "undecided", "error", "failed"};
constexpr std::array standing_names{"predicted", "stalled", "undecided", "unpredicted"};
constexpr std::size_t most_unseen_listed = 10;

bool is_unseen(const Tally& order) { return order.runs + order.shaken_runs == 0; }

/// On one line. A long order is shown from about where it leaves the usual one.
std::string glimpse_of(const Tally& order, const Tally& usual) {
  constexpr std::size_t width = 80;
  const std::vector<std::string_view> lines = lines_of(order.out);
  auto line = lines.begin();
  if (order.out.size() + 2 * lines.size() > width && order.out != usual.out) {
    const std::vector<std::string_view> usual_lines = lines_of(usual.out);
    line = std::ranges::prev(std::ranges::mismatch(lines, usual_lines).in1, 1, lines.begin());
  }
  std::vector<std::string> parts;
  if (line != lines.begin()) parts.push_back(fmt::format("... {} alike", line - lines.begin()));
  for (std::size_t used = 0; line != lines.end() && used < width; ++line) {
    used += parts.emplace_back(without_newline(clipped(*line, 1))).size() + 3;
  }
  if (line != lines.end()) parts.push_back(fmt::format("... {} more", lines.end() - line));
  if (order.exit_code != 0) parts.push_back(fmt::format("(exit {})", order.exit_code));
  return parts.empty() ? "(no output)" : fmt::to_string(fmt::join(parts, " | "));
}

std::string_view label_of(const Tally& order) {
  if (order.standing == Standing::unpredicted) return "NOT PREDICTED";
  if (order.standing != Standing::predicted) return standing_names.at(std::to_underlying(order.standing));
  if (order.runs > 0) return "predicted";
  return is_unseen(order) ? "predicted, not seen" : "predicted, shaken out";
}

}  // namespace

std::string title_of(const Result& result) {
  if (result.runtime.empty()) return printable(result.file);
  return printable(fmt::format("{} ({} against {})", result.file, result.runtime, result.version));
}

std::string details_of(const Result& result) {
  std::vector<const Tally*> orders;
  orders.reserve(result.orders.size());
  for (const Tally& order : result.orders) orders.push_back(&order);
  std::ranges::stable_sort(orders, std::greater{},
                           [](const Tally* each) { return std::pair(each->runs, each->shaken_runs); });
  std::string text;
  std::size_t unseen = 0;
  for (const Tally* order : orders) {
    if (is_unseen(*order) && ++unseen > most_unseen_listed) continue;
    text += fmt::format("  {:>3}x {:<21} {}\n", order->runs + order->shaken_runs, label_of(*order),
                        glimpse_of(*order, result.orders.front()));
    if (!order->remark.empty()) text += fmt::format("       {}\n", order->remark);
    if (order->standing != Standing::stalled || result.verdict == Verdict::failed) text += order->diff;
    if (!order->err.empty()) text += "  its stderr:\n";
    for (const std::string_view line : lines_of(order->err)) text += fmt::format("    {}\n", without_newline(line));
  }
  if (unseen > most_unseen_listed)
    text += fmt::format("  and {} more predicted, not seen\n", unseen - most_unseen_listed);
  for (const std::string& note : result.notes) text += fmt::format("  note: {}\n", note);
  return printable(text);
}

std::string summary_of(std::span<const Result> results) {
  const auto count = [&](Verdict verdict) { return std::ranges::count(results, verdict, &Result::verdict); };
  std::string text = fmt::format("{} passed, {} failed", count(Verdict::passed), count(Verdict::failed));
  if (count(Verdict::undecided) > 0) text += fmt::format(", {} undecided", count(Verdict::undecided));
  if (count(Verdict::error) > 0) text += fmt::format(", {} could not be verified", count(Verdict::error));
  if (count(Verdict::skipped) > 0) text += fmt::format(", {} skipped", count(Verdict::skipped));
  return text;
}

std::string as_json(const Result& result) {
  using Object = nlohmann::json;
  Object orders = Object::array();
  for (const Tally& order : result.orders) {
    orders.push_back(
        {{"stdout", lines_of(order.out) | std::views::transform(without_newline) | std::ranges::to<std::vector>()},
         {"exit", order.exit_code},
         {"standing", standing_names.at(std::to_underlying(order.standing))},
         {"runs", order.runs},
         {"shakenRuns", order.shaken_runs},
         {"schedule", order.schedule},
         {"remark", order.remark},
         {"diff", order.diff}});
  }
  const Object object{{"file", result.file},       {"runtime", result.runtime},
                      {"version", result.version}, {"verdict", verdict_names.at(std::to_underlying(result.verdict))},
                      {"reason", result.reason},   {"orders", orders},
                      {"notes", result.notes}};
  return object.dump(-1, ' ', true, Object::error_handler_t::replace);
}

void write_junit(std::span<const Result> results, const std::filesystem::path& file) {
  check::Report report;
  for (const Result& result : results) {
    check::FileResult& test = report.results.emplace_back(printable(result.file));
    test.runtime = result.runtime;
    report.seconds += test.seconds = result.seconds;
    if (result.verdict == Verdict::passed) {
      test.remarks = details_of(result);
    } else if (result.verdict == Verdict::skipped) {
      test.why_skipped = result.reason;
    } else {
      test.problems.push_back({printable(result.reason), details_of(result)});
    }
  }
  check::write_junit(report, file);
}

int exit_code_of(std::span<const Result> results) {
  const auto has = [&](Verdict verdict) { return std::ranges::contains(results, verdict, &Result::verdict); };
  if (has(Verdict::failed)) return exit_check_failed;
  if (has(Verdict::error)) return exit_cannot;
  if (has(Verdict::undecided)) return exit_limit;
  return has(Verdict::passed) ? 0 : exit_cannot;
}

}  // namespace loopsim::verify
