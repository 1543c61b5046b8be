#pragma once

#include "sim/js/syntax_tree.h"

namespace loopsim::js {

enum class BusyWait : std::uint8_t {
  no,
  idle,     ///< Only the clock ends the loop, and it does nothing else.
  working,  ///< Only the clock ends the loop, but the program could tell how many rounds it made.
};

/// Tells a loop that waits for the clock, and so can be fast-forwarded, from one that merely reads it.
BusyWait classify_loop(const SyntaxNode& loop);

}  // namespace loopsim::js
