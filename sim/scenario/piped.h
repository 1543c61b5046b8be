#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

namespace loopsim::scenario {

/// The path that means standard input.
inline constexpr std::string_view piped_path = "-";

struct InputType {
  std::string_view name;
  std::string_view extension;
};

inline constexpr auto input_types =
    std::to_array<InputType>({{"json", ".json"}, {"commonjs", ".cjs"}, {"module", ".mjs"}, {"html", ".html"}});

/// Standard input, read to its end. It is taken for a file in the working directory.
struct Piped {
  /// An empty `stated_type` leaves that to the text. Throws InputError.
  static Piped read(std::string_view stated_type);

  std::filesystem::path name;  ///< `[stdin]`, and its type's extension. With none, it is JavaScript of either format.
  std::string text;
  std::string stated_type;
};

}  // namespace loopsim::scenario
