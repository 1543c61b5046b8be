#pragma once

#include <map>
#include <string>

#include "sim/figures/spread.h"

namespace loopsim {

class Figures;

/// How `world.clients` fared.
struct ClientFigures {
  std::uint64_t arrived = 0;
  Spread latency;  ///< From arrival to the answer's last byte.
  std::map<int, std::uint64_t> statuses;
  std::map<std::string, std::uint64_t> failures;  ///< By code, such as ECONNREFUSED.

  void add_to(Figures& figures) const;
};

}  // namespace loopsim
