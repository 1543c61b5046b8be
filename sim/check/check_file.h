#pragma once

#include <filesystem>

#include "sim/check/check.h"
#include "sim/check/result.h"
#include "sim/core/children.h"
#include "sim/run/simulator.h"

namespace loopsim::check {

/// Runs a file under each of its runtimes, and holds it to its expectations and its golden. Writes nothing.
FileResult check_file(const std::filesystem::path& file, const std::filesystem::path& golden_file,
                      const Options& options, Simulator& simulator, LastWords& last_words);

}  // namespace loopsim::check
