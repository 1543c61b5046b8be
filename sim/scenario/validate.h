#pragma once

#include "sim/scenario/place.h"
#include "sim/scenario/vocabulary.h"

namespace loopsim::scenario {

/// Throws InputError at the first thing in `place` that does not fit `shape`.
void validate(const Place& place, const Shape& shape);

}  // namespace loopsim::scenario
