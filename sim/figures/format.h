#pragma once

#include <string>

#include "sim/figures/figures.h"

namespace loopsim {

/// One object, nested by the dots in the names.
std::string readings_as_json(const Readings& readings);

/// A line for each group of figures, for a person.
std::string readings_as_table(const Readings& readings);

}  // namespace loopsim
