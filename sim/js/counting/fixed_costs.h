#pragma once

#include "sim/js/counting/syntax_tree.h"

namespace loopsim::js {

/// The steps that a call or a `new` takes whatever it is given, if its callee is named like a built-in. Going by the
/// name costs nothing at run time. What grows with the input is charged by sim/js/lib/internal/builtin_rates.ts.
int fixed_steps_of_call(const SyntaxNode& callee);
int fixed_steps_of_new(const SyntaxNode& expression);
/// For each time that it is called back, as in `map(String)`.
int fixed_steps_as_callback(const SyntaxNode& callback);

}  // namespace loopsim::js
