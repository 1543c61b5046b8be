#pragma once

#include <string>
#include <string_view>

#include "sim/core/trace.h"

namespace loopsim::js {

/// For what the runtime does on an API's behalf, such as `nextTick in socket.end`.
std::string inside(std::string_view what, std::string_view api);

/// Whether an API that the program called has scheduled this for its own ends.
bool is_housekeeping(const TraceEvent& scheduled, std::string_view api, std::string_view note);

/// `api` is the call in the program that the task goes back to, if any; `note` is what the loop or library says of it.
std::string label_for(const TraceEvent& scheduled, std::string_view api, std::string_view note, bool is_internal);

}  // namespace loopsim::js
