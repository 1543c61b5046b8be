#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace loopsim::cli {

/// Opens the file that a flag names for writing. Throws InputError if it cannot, or if that is one of the inputs.
std::ofstream open_result_file(std::string_view flag, const std::string& path,
                               std::initializer_list<std::filesystem::path> inputs);

/// Throws InputError if a write has failed.
void require_sound_file(const std::ofstream& file, std::string_view flag, const std::string& path);

}  // namespace loopsim::cli
