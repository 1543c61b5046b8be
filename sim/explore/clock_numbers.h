#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace loopsim::explore {

/// A line with `#` for each word that has a digit.
std::string shape_of(std::string_view line);

/// Learns which numbers in a program's output merely show the clock. Each value of theirs would be one more order.
class ClockNumbers {
 public:
  /// An output with typical times.
  void add_usual(std::string_view out);
  /// One with other times. Says whether `mask` has changed.
  bool add_varied(std::string_view out);
  /// One with times that are seconds off, which no run could see. It tells a rounded time from other numbers.
  void add_far(std::string_view out);

  /// With `#` for each of those numbers.
  [[nodiscard]] std::string mask(std::string_view out) const;

 private:
  using Place = std::pair<std::string, int>;  // A line's shape, and which of its numbers.

  /// The values of a place in one line of the output.
  struct Spot {
    std::set<std::string> usual;
    std::set<std::string> others;  ///< Which the place usually has in no line.
    std::set<std::string> far_values;
    bool has_varied = false;
  };

  std::map<Place, std::set<std::string>> usual_;
  std::map<std::pair<int, Place>, Spot> spots_;
  std::set<Place> free_;
};

}  // namespace loopsim::explore
