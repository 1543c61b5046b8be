#pragma once

#include <string>
#include <string_view>

#include "sim/core/program.h"

namespace loopsim {

/// The line by which steps with a worker thread learn what it is to run.
inline constexpr std::string_view own_file_line = "const ownFile = process.argv[1];";

/// Lowered steps as a page runs them, line for line: their worker threads become Web Workers. `own_url` is the
/// expression that gives the page a URL of the result.
std::string steps_for_page(const LoweredSteps& steps, std::string_view own_url);

}  // namespace loopsim
