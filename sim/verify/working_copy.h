#pragma once

#include <filesystem>

namespace loopsim::verify {

/// Adds to `copy` what `original` has and it lacks, so that a program there finds its files and writes elsewhere.
/// The nearest few hundred entries are copied, and the rest are linked.
void fill_working_copy(const std::filesystem::path& original, const std::filesystem::path& copy);

}  // namespace loopsim::verify
