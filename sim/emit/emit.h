#pragma once

#include <string>
#include <string_view>

#include "sim/scenario/scenario.h"

namespace loopsim::emit {

struct Emitted {
  std::string source;
  std::string_view extension;  ///< What the file's name must end in, such as `.mjs`.
  int steps_offset = 0;        ///< How many lines further down the lowered steps now are.
};

/// The scenario as one file for the real runtime: what sets its world up, then the steps as `run` has them.
/// `extra` is more set-up for Node. A page only lists its world. Throws InputError.
Emitted emit(const Scenario& scenario, std::string_view runtime, std::string_view extra = {});

}  // namespace loopsim::emit
