#pragma once

#include <string>
#include <string_view>

namespace loopsim::check {

/// The hunks of a unified diff, without file headers; empty if the texts are equal. It is the shortest one unless the
/// texts differ in so many lines that finding it would be slow.
std::string unified_diff(std::string_view before, std::string_view after);

}  // namespace loopsim::check
