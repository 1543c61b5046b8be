#pragma once

#include <optional>

#include "sim/js/counting/syntax_tree.h"

namespace loopsim::js {

enum class BusyWait : std::uint8_t {
  no,
  idle,     ///< Only the clock ends the loop, and it does nothing else.
  working,  ///< Only the clock ends the loop, but the program could tell how many rounds it made.
};

/// Tells a loop that waits for the clock, and so can be fast-forwarded, from one that merely reads it.
BusyWait classify_loop(const SyntaxNode& loop);

/// Of a wait: whether it puts the time in a variable that more than its one test uses.
bool keeps_readings(const SyntaxNode& loop);

/// Of an idle wait: the declaration of its deadline, if the clock's readings go into that and nowhere else.
std::optional<SyntaxNode> own_deadline(const SyntaxNode& loop);

}  // namespace loopsim::js
