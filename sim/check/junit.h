#pragma once

#include <filesystem>

#include "sim/check/check.h"

namespace loopsim::check {

/// One test case for each file. Throws InputError if `file` cannot be written.
void write_junit(const Report& report, const std::filesystem::path& file);

}  // namespace loopsim::check
