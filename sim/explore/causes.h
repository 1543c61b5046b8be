#pragma once

#include <string>
#include <vector>

#include "sim/explore/search.h"

namespace loopsim::explore {

/// Why a run left the usual way, in words with source lines: one for each turn of the schedule.
std::vector<std::string> causes_of(const Subject& subject, const Schedule& schedule, bool merges = true);

/// Where an order parts from the default, such as `line 2 is "b", not "a"`.
std::string describe_parting(const Order& usual, const Order& order);

}  // namespace loopsim::explore
