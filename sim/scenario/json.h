#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::scenario {

/// Keeps every recursive walk, and V8's parser on the lowered steps, well within the stack.
inline constexpr int max_json_depth = 600;
inline constexpr std::size_t max_json_values = 4'000'000;

/// From 1; a column counts characters.
struct Position {
  int line = 1;
  int column = 1;
};

/// A JSON value that remembers where it was written.
struct Json {
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };

  Type type = Type::null;
  bool boolean = false;
  double number = 0;
  std::string string;
  std::vector<Json> children;  ///< An array's items or an object's members, in the file's order.
  Position position;
  std::string key;  ///< For a member.
  Position key_position;

  [[nodiscard]] const Json* find(std::string_view name) const;
};

/// Takes a BOM, comments and trailing commas too. Throws InputError, naming `file`; a duplicate key is an error.
Json parse_json(std::string_view text, std::string_view file);

[[noreturn]] void fail_at(std::string_view file, Position position, std::string_view message);

}  // namespace loopsim::scenario
