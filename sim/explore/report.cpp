#include "sim/explore/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/core/text.h"
#include "sim/explore/causes.h"

namespace loopsim::explore {
namespace {

constexpr std::size_t most_orders_explained = 30;
constexpr std::size_t most_lines = 24;
constexpr std::size_t lines_before_parting = 3;

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string verdict(const Exploration& found, Duration jitter) {
  const std::string within = fmt::format("within {} ms of jitter", to_ms(jitter));
  const std::string work = counted(found.schedules, "schedule");
  if (!found.is_complete()) {
    return fmt::format("incomplete: {} found {}, in {}; {}\n", counted(found.orders.size(), "order"), within, work,
                       printable(found.shortfall));
  }
  if (!found.variants().empty()) {
    return fmt::format("{} {}, apart from {} ({})\n",
                       found.orders.size() == 1 ? "one order" : counted(found.orders.size(), "order"), within,
                       found.what_varies(), work);
  }
  if (found.orders.size() == 1) return fmt::format("one order: guaranteed {} ({})\n", within, work);
  return fmt::format("{} {} ({})\n", counted(found.orders.size(), "order"), within, work);
}

/// A long output is shown from just before it parts from the default. Lines that differ are marked.
std::string excerpt(const Order& order, const Order& usual) {
  const std::vector<std::string_view> lines = lines_of(order.out);
  const std::vector<std::string_view> usual_lines = lines_of(usual.out);
  const auto parting = static_cast<std::size_t>(std::ranges::mismatch(lines, usual_lines).in1 - lines.begin());
  const bool skips = &order != &usual && lines.size() > most_lines;
  const std::size_t first = skips ? parting - std::min(parting, lines_before_parting) : 0;
  const std::size_t end = std::min(lines.size(), first + most_lines);
  std::string text = first > 0 ? fmt::format("    ... {} as in the default\n", counted(first, "line")) : "";
  for (std::size_t index = first; index < end; ++index) {
    const bool differs = index >= usual_lines.size() || lines[index] != usual_lines[index];
    text += fmt::format("  {} {}\n", differs ? '>' : '|', printable(without_newline(lines[index])));
  }
  if (end < lines.size()) text += fmt::format("    ... {} more\n", counted(lines.size() - end, "line"));
  if (!order.outcome.message.empty()) text += fmt::format("    cut off: {}\n", printable(order.outcome.message));
  if (order.outcome.exit_code != 0) text += fmt::format("    exit code {}\n", order.outcome.exit_code);
  return text;
}

}  // namespace

std::string as_text(const Subject& subject, const Exploration& found, const ReportOptions& options) {
  const Order& usual = found.orders.front();
  std::string text = verdict(found, subject.world.jitter);
  const auto account_of = [&](const Order& order) {
    std::string account = excerpt(order, usual);
    for (const std::string& cause : causes_of(subject, order.schedule, options.merges)) {
      account += fmt::format("  cause: {}\n", printable(cause));
    }
    return account + fmt::format("  replay: {}\n", printable(options.invocation.replay(format_token(order.schedule))));
  };
  std::string variants;
  for (const Order* variant : found.variants()) {
    variants += fmt::format("\nfor example: {}\n{}", describe_parting(usual, *variant), account_of(*variant));
  }
  if (found.orders.size() == 1) return text + excerpt(usual, usual) + variants;
  const std::size_t shown = std::min(found.orders.size(), most_orders_explained);
  for (std::size_t index = 0; index < shown; ++index) {
    const Order& order = found.orders[index];
    text += fmt::format("\norder {}: {}\n", index + 1, index == 0 ? "the default" : describe_parting(usual, order));
    text += account_of(order);
  }
  if (shown < found.orders.size()) {
    text += fmt::format("\n{} more; --json lists them all\n", counted(found.orders.size() - shown, "order"));
  }
  return text + variants;
}

std::string as_json(const Subject& subject, const Exploration& found, const ReportOptions& options) {
  using Json = nlohmann::ordered_json;
  const auto add = [&](Json& orders, const Order& order) {
    Json lines = Json::array();
    for (const std::string_view line : lines_of(order.out)) lines.push_back(without_newline(line));
    Json entry{{"stdout", lines}, {"exit", order.outcome.exit_code}, {"schedule", format_token(order.schedule)}};
    if (orders.size() < most_orders_explained) entry["causes"] = causes_of(subject, order.schedule, options.merges);
    if (!order.outcome.message.empty()) entry["cutOff"] = order.outcome.message;
    if (order.outcome.ending == Ending::until) entry["until"] = true;
    orders.push_back(std::move(entry));
  };
  const std::string caveat = found.caveat();
  Json result{{"complete", caveat.empty()}, {"schedules", found.schedules}};
  if (!caveat.empty()) result["shortfall"] = caveat;
  result["jitterMs"] = to_ms(subject.world.jitter);
  for (const Order& order : found.orders) add(result["orders"], order);
  for (const Order* variant : found.variants()) add(result["variants"], *variant);
  return result.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace loopsim::explore
