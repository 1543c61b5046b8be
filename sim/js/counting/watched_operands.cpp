#include "sim/js/counting/watched_operands.h"

#include <fmt/format.h>

namespace loopsim::js {

bool can_be_an_argument(const SyntaxNode& node) {
  return node && !is_one_of(node.type(), {"sequence_expression", "spread_element", "comment", "super", "ERROR",
                                          "empty_statement", "private_property_identifier"});
}

// Sites are numbered from the text's length, so that those of two files seldom meet.
WatchedOperands::WatchedOperands(const SyntaxNode& program, std::vector<CounterSite>& sites)
    : sites_(sites), last_site_(static_cast<std::uint32_t>(program.text().size() % 9973 * 100'003)) {}

void WatchedOperands::watch(const SyntaxNode& expression, std::string_view function) {
  if (can_be_wrapped(expression) || expression.is_closed_off()) watch_enclosed(expression, function);
}

void WatchedOperands::watch_enclosed(const SyntaxNode& expression, std::string_view function) {
  if (can_be_an_argument(expression) && !is_constant(expression)) wrap(expression, function, ++last_site_);
}

bool WatchedOperands::watch_pair(const SyntaxNode& left, const SyntaxNode& right, std::string_view function) {
  if (!can_be_an_argument(left) || !can_be_an_argument(right) || !can_be_wrapped(right)) return false;
  if (may_pause(right)) return false;
  wrap(left, "left", ++last_site_);
  wrap(right, function, last_site_);
  return true;
}

void WatchedOperands::wrap(const SyntaxNode& expression, std::string_view function, std::uint32_t site,
                           std::string_view extra) {
  const std::string before = extra.empty() ? "" : fmt::format("/**/{},", extra);
  sites_.push_back({expression.start(), fmt::format(" __steps.{}({},{}", function, site, before)});
  sites_.push_back({expression.end(), "/*__steps*/)"});
}

void WatchedOperands::call_at(std::uint32_t position, std::string_view function) {
  sites_.push_back({position, fmt::format(";__steps.{}({});", function, ++last_site_)});
}

}  // namespace loopsim::js
