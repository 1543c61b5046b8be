#pragma once

#include <string>
#include <string_view>

#include "sim/scenario/scenario.h"

namespace loopsim::emit {

struct Emitted {
  std::string source;
  std::string_view extension;  ///< What the file's name must end in, such as `.mjs`.
};

/// The scenario as one file for the real runtime: what sets its world up, then the steps as `run` has them.
/// Throws InputError for a world that such a file cannot set up.
Emitted emit(const Scenario& scenario, std::string_view runtime);

}  // namespace loopsim::emit
