#pragma once

#include <string>

#include "sim/explore/replay.h"
#include "sim/explore/search.h"

namespace loopsim::explore {

struct ReportOptions {
  Invocation invocation;
  bool merges = true;  ///< As in the search.
};

// Each runs the likeliest orders once more, to find their causes.
std::string as_text(const Subject& subject, const Exploration& found, const ReportOptions& options);
std::string as_json(const Subject& subject, const Exploration& found, const ReportOptions& options);

}  // namespace loopsim::explore
