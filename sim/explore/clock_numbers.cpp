#include "sim/explore/clock_numbers.h"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "sim/core/text.h"

namespace loopsim::explore {
namespace {

// Fewer, as of a time that is rounded or counted in steps, are worth listing.
constexpr std::size_t values_of_a_time = 3;

constexpr std::string_view any_number = "#";

/// Puts what `replace(word, index)` gives in place of each word that has a digit. The spaces around `any_number` go
/// with it, since a number's padding hangs on its value.
std::string replace_numbers(std::string_view line, const auto& replace) {
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '-'; };
  std::string text;
  for (int index = 0; !line.empty();) {
    const std::string_view word(line.begin(), std::max(std::ranges::find_if_not(line, is_in_word), line.begin() + 1));
    const bool is_number = word.find_first_of("0123456789") != std::string_view::npos;
    const std::string_view put = is_number ? replace(word, index++) : word;
    line.remove_prefix(word.size());
    if (is_number && put == any_number) {
      text.erase(text.find_last_not_of(' ') + 1);
      line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    }
    text += put;
  }
  return text;
}

/// The same over an output, where `replace` gets the word, its line's number and its place.
std::string replace_all_numbers(std::string_view out, const auto& replace) {
  std::string text;
  for (int number = 0; const std::string_view line : lines_of(out)) {
    const std::string shape = shape_of(line);
    text += replace_numbers(
        line, [&](std::string_view word, int index) { return replace(word, number, std::pair(shape, index)); });
    ++number;
  }
  return text;
}

}  // namespace

std::string shape_of(std::string_view line) {
  return replace_numbers(line, [](std::string_view, int) { return any_number; });
}

void ClockNumbers::add_usual(std::string_view out) {
  replace_all_numbers(out, [this](std::string_view word, int line, const Place& place) {
    usual_[place].emplace(word);
    spots_[{line, place}].usual.emplace(word);
    return word;
  });
}

bool ClockNumbers::add_varied(std::string_view out) {
  const std::size_t known = free_.size();
  replace_all_numbers(out, [this](std::string_view word, int line, const Place& place) {
    Spot& spot = spots_[{line, place}];
    spot.has_varied |= !spot.usual.contains(std::string(word));
    if (!usual_[place].contains(std::string(word))) spot.others.emplace(word);
    if (spot.others.size() >= values_of_a_time) free_.insert(place);
    return word;
  });
  // Rounded times vary each by itself, so every further one would double the orders.
  constexpr std::ptrdiff_t most_rounded_times = 2;
  auto rounded = spots_ | std::views::filter([](const auto& entry) {
                   return entry.second.has_varied && entry.second.far_values.size() >= values_of_a_time;
                 });
  if (std::ranges::distance(rounded) > most_rounded_times) {
    for (const auto& [line, place] : rounded | std::views::keys) free_.insert(place);
  }
  return free_.size() > known;
}

void ClockNumbers::add_far(std::string_view out) {
  replace_all_numbers(out, [this](std::string_view word, int line, const Place& place) {
    Spot& spot = spots_[{line, place}];
    if (!spot.usual.contains(std::string(word))) spot.far_values.emplace(word);
    return word;
  });
}

std::string ClockNumbers::mask(std::string_view out) const {
  if (free_.empty()) return std::string(out);
  return replace_all_numbers(out, [this](std::string_view word, int, const Place& place) {
    return free_.contains(place) ? any_number : word;
  });
}

}  // namespace loopsim::explore
