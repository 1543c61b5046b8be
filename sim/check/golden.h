#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.h"
#include "sim/scenario/scenario.h"

namespace loopsim::check {

/// One way that a run can go.
struct Order {
  std::string output;  ///< Stdout, as escaped() and Folders::abbreviate() write it.
  int exit_code = 0;
  bool until = false;  ///< The time limit ended the run.

  auto operator<=>(const Order&) const = default;
};

/// What one runtime does.
struct Section {
  std::vector<Order> orders;  ///< The default first.
  /// Which orders were looked for. Unset in format 1, which recorded the default and knew of no others.
  std::optional<Coverage> search;

  bool operator==(const Section&) const = default;
};

using Golden = std::map<std::string, Section, std::less<>>;

/// Not in any version of the format. A golden of a later version is a plain InputError.
class DamagedGolden : public InputError {
 public:
  using InputError::InputError;
};

std::string format_golden(const Golden& golden);

/// Takes a BOM and CRLF line ends. Throws with `file` and the line.
Golden parse_golden(std::string_view text, std::string_view file);

}  // namespace loopsim::check
