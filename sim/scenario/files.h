#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace loopsim::scenario {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

inline bool is_scenario(const std::filesystem::path& file) { return extension_of(file) == ".json"; }
inline bool is_page(const std::filesystem::path& file) {
  return extension_of(file) == ".html" || extension_of(file) == ".htm";
}

/// Throws InputError if the file cannot be read or is larger than `max_mib`.
std::string read_file(const std::filesystem::path& file, std::uintmax_t max_mib);

/// The script that a scenario names, as an absolute path, even if the scenario has other mistakes.
std::optional<std::filesystem::path> script_named_by(const std::filesystem::path& scenario_file);

}  // namespace loopsim::scenario
