#pragma once

#include <string>

#include "sim/core/world.h"

namespace loopsim::emit {

/// `world.network` and `world.clients` for a real Node; empty if there are none. Throws InputError.
std::string outside_world(const World& world);

}  // namespace loopsim::emit
