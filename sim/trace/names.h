#pragma once

#include <string>
#include <string_view>

#include "sim/core/trace.h"

// The words that every view of a trace uses.
namespace loopsim::trace {

std::string_view name_of(Phase phase);
std::string_view name_of(Queue queue);
/// Such as `app.js:3`; empty for nowhere.
std::string name_of(const TracePlace& place);

}  // namespace loopsim::trace
