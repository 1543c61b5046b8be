#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/check/folders.h"
#include "sim/check/golden.h"
#include "sim/check/result.h"
#include "sim/scenario/scenario.h"

namespace loopsim::check {

std::vector<Problem> compare_with_expectations(const Expectations& expect, std::string_view stdout_bytes,
                                               int exit_code);

/// `actual` is the default order, with its folders spelled out.
std::vector<Problem> compare_with_golden(std::span<const Order> golden, std::string_view golden_file,
                                         const Order& actual, const Folders& folders);

}  // namespace loopsim::check
