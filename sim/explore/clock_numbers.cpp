#include "sim/explore/clock_numbers.h"

#include <algorithm>
#include <cctype>

#include "sim/core/text.h"

namespace loopsim::explore {
namespace {

/// Puts what `replace(word, index)` gives in place of each word that has a digit.
std::string replace_numbers(std::string_view line, const auto& replace) {
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '-'; };
  std::string text;
  for (int index = 0; !line.empty();) {
    const std::string_view word(line.begin(), std::max(std::ranges::find_if_not(line, is_in_word), line.begin() + 1));
    text += word.find_first_of("0123456789") == std::string_view::npos ? word : replace(word, index++);
    line.remove_prefix(word.size());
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
  return replace_numbers(line, [](std::string_view, int) { return std::string_view("#"); });
}

void ClockNumbers::add_usual(std::string_view out) {
  replace_all_numbers(out, [this](std::string_view word, int, const Place& place) {
    usual_[place].emplace(word);
    return word;
  });
}

bool ClockNumbers::add_varied(std::string_view out) {
  // Fewer, as of a time that is rounded or counted in steps, are worth listing.
  constexpr std::size_t values_of_a_time = 3;
  const std::size_t known = free_.size();
  replace_all_numbers(out, [this](std::string_view word, int line, const Place& place) {
    if (usual_[place].contains(std::string(word))) return word;
    std::set<std::string>& values = others_[{line, place}];
    values.emplace(word);
    if (values.size() >= values_of_a_time) free_.insert(place);
    return word;
  });
  return free_.size() > known;
}

std::string ClockNumbers::mask(std::string_view out) const {
  if (free_.empty()) return std::string(out);
  return replace_all_numbers(out, [this](std::string_view word, int, const Place& place) {
    return free_.contains(place) ? std::string_view("#") : word;
  });
}

}  // namespace loopsim::explore
