#pragma once

#include <optional>
#include <string>

#include "sim/js/counting/ancestors.h"

namespace loopsim::js {

enum class Globals : std::uint8_t { included, left_out };

/// Arguments from which `reach` in sim/js/lib/internal/sizes.ts finds the value of an expression once more, and runs
/// none of the program's code: `,a,"b",i` for `a.b[i]`. It is for where V8 would quote a call put around the
/// expression itself. Globals take longer, as each might be a getter.
std::optional<std::string> rereading_of(SyntaxNode expression, Ancestors& ancestors,
                                        Globals globals = Globals::included);

}  // namespace loopsim::js
