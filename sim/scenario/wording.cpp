#include "sim/scenario/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

namespace loopsim::scenario {
namespace {

constexpr std::size_t longest_name = 80;
constexpr std::size_t longest_list = 60;

std::string folded(std::string_view name) {
  return name.substr(0, longest_name) |
         std::views::transform([](unsigned char letter) { return static_cast<char>(std::tolower(letter)); }) |
         std::ranges::to<std::string>();
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

/// Lower is nearer; below 1 is near enough to suggest.
double remoteness(std::string_view typed, std::string_view known) {
  const auto longer = static_cast<double>(std::max({typed.size(), known.size(), std::size_t{1}}));
  const double share_changed = static_cast<double>(edit_distance(typed, known)) / longer;
  const bool partial = std::min(typed.size(), known.size()) >= 3 && (known.contains(typed) || typed.contains(known));
  const bool shuffled = std::ranges::is_permutation(typed, known);
  return partial || shuffled ? share_changed * 0.9 : share_changed * 2;
}

}  // namespace

bool is_word(std::string_view text) {
  return !text.empty() && std::isalpha(static_cast<unsigned char>(text[0])) != 0 &&
         std::ranges::all_of(text, [](unsigned char letter) { return std::isalnum(letter) != 0; });
}

std::string quote(std::string_view text) {
  return fmt::format("{:?}{}", text.substr(0, longest_name), text.size() > longest_name ? "..." : "");
}

std::string unknown_name(std::string_view noun, std::string_view name, std::span<const std::string_view> known) {
  std::string unknown = fmt::format("unknown {} {}", noun, quote(name));
  if (known.empty()) return unknown;
  const auto distance = [typed = folded(name)](std::string_view other) { return remoteness(typed, folded(other)); };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  // Another number is another thing, not a slip: node16 is not nearly node18.
  const auto digits = [](std::string_view text) {
    return text.substr(std::min(text.find_first_of("0123456789"), text.size()));
  };
  if (distance(nearest) < 1 && (noun != "runtime" || digits(nearest) == digits(name)))
    return fmt::format("{}; did you mean {}?", unknown, quote(nearest));
  const auto listed = known | std::views::take(longest_list) | std::views::transform(quote);
  return fmt::format("{}; choose from {}", unknown, fmt::join(listed, ", "));
}

}  // namespace loopsim::scenario
