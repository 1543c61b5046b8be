#pragma once

#include "sim/core/outside_world.h"
#include "sim/scenario/place.h"
#include "sim/scenario/vocabulary.h"

// `world.network` and `world.clients`. The readers take what has been validated against the shapes.
namespace loopsim::scenario {

Shape routes_shape();
Shape clients_shape();

std::vector<Route> read_routes(const Place& list);
std::vector<ClientGroup> read_clients(const Place& list);

}  // namespace loopsim::scenario
