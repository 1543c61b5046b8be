#pragma once

#include <vector>

#include "sim/core/world.h"
#include "sim/io/outside/routes.h"
#include "sim/io/pool/pool_queue.h"

namespace loopsim {

struct LookupAnswer {
  int error = 0;  ///< As libuv numbers it.
  std::vector<std::string> addresses;
  bool lacks_route = false;
};

/// A call of getaddrinfo, to be run as a pool job. `world.network` has the first word. After it, a virtual machine
/// knows only its own name.
struct Lookup {
  Cost cost;
  std::function<LookupAnswer()> work;

  /// `family` is 4, 6, or 0 for either; `flags` are getaddrinfo's.
  static Lookup of(const World& world, const Routes& routes, const std::string& name, int family, int flags);
};

}  // namespace loopsim
