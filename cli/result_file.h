#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "sim/core/whole_file.h"

namespace loopsim::cli {

/// Opens the file that a flag names for writing. Throws InputError if it cannot, or if that is one of the inputs.
std::unique_ptr<WholeFile> open_result_file(std::string_view flag, const std::string& path,
                                            std::initializer_list<std::filesystem::path> inputs);

}  // namespace loopsim::cli
