#pragma once

#include <optional>
#include <string>

#include "sim/core/program.h"
#include "sim/core/world.h"

namespace loopsim::report {

/// The text of a file as a trace names it, with "\n" wherever the trace counts a new line. Nothing if it is too large,
/// or if only the run had it.
std::optional<std::string> source_text(const std::string& name, const Program& program, const World& world);

}  // namespace loopsim::report
