#pragma once

#include <string>
#include <vector>

#include "sim/js/counting/instrument.h"
#include "sim/js/counting/syntax_tree.h"

namespace loopsim::js {

struct CounterSite {
  std::uint32_t at;
  std::string text;
};

/// Where a program's step counters go, in order. It notes the syntax that it meets in `notes`.
std::vector<CounterSite> find_counter_sites(const SyntaxNode& program, SyntaxNotes& notes, Watch watch);

}  // namespace loopsim::js
