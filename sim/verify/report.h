#pragma once

#include <filesystem>
#include <span>

#include "sim/verify/result.h"

// All of this text is printable().
namespace loopsim::verify {

/// Such as `app.js (node24 against v24.1.0)`.
std::string title_of(const Result& result);
/// A line for each order, with its diff and remarks.
std::string details_of(const Result& result);
std::string summary_of(std::span<const Result> results);

/// On one line.
std::string as_json(const Result& result);
/// One test case for each result. Throws InputError.
void write_junit(std::span<const Result> results, const std::filesystem::path& file);

int exit_code_of(std::span<const Result> results);

}  // namespace loopsim::verify
