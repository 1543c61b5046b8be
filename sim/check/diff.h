#pragma once

#include <span>
#include <string>
#include <string_view>

namespace loopsim::check {

/// A mark for each line of the diff: ' ' if both have it, '-' if only `before` does, or '+'.
std::string edit_script(std::span<const std::string_view> before, std::span<const std::string_view> after);

/// The hunks of a unified diff, without file headers; empty if the texts are equal. It is the shortest one unless the
/// texts differ in so many lines that finding it would be slow.
std::string unified_diff(std::string_view before, std::string_view after);

}  // namespace loopsim::check
