#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.h"

namespace loopsim::check {

/// One way that a run can go.
struct Order {
  std::string output;  ///< Stdout, as escaped() and Folders::abbreviate() write it.
  int exit_code = 0;
  bool until = false;  ///< The time limit ended the run.

  bool operator==(const Order&) const = default;
};

/// For each runtime, its orders, the default first.
using Golden = std::map<std::string, std::vector<Order>, std::less<>>;

/// Not in any version of the format. A golden of a later version is a plain InputError.
class DamagedGolden : public InputError {
 public:
  using InputError::InputError;
};

std::string format_golden(const Golden& golden);

/// Takes a BOM and CRLF line ends. Throws with `file` and the line.
Golden parse_golden(std::string_view text, std::string_view file);

}  // namespace loopsim::check
