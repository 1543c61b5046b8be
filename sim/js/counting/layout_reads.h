#pragma once

#include "sim/js/counting/ancestors.h"

namespace loopsim::js {

/// Whether the member that the walk has reached is a size that the program cannot learn from: one that is read only to
/// force a layout, or to scroll its own element to the end.
bool is_unseen_size(const SyntaxNode& member, const Ancestors& ancestors);

}  // namespace loopsim::js
