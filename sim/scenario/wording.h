#pragma once

#include <span>
#include <string>
#include <string_view>

namespace loopsim::scenario {

/// Letters and digits, a letter first.
bool is_word(std::string_view text);

/// The user's text for a message: quoted, escaped, and cut short if it is long.
std::string quote(std::string_view text);

/// Says that `name` is no known `noun`, and gives the nearest known one, or all of them if none is near.
std::string unknown_name(std::string_view noun, std::string_view name, std::span<const std::string_view> known);

}  // namespace loopsim::scenario
