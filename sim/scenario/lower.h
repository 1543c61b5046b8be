#pragma once

#include "sim/core/program.h"
#include "sim/scenario/place.h"

namespace loopsim::scenario {

/// Turns validated steps into JavaScript. Throws InputError for what no schema can see, such as an unknown id.
LoweredSteps lower(const Place& steps, ModuleFormat format);

}  // namespace loopsim::scenario
