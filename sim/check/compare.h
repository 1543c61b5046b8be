#pragma once

#include <string_view>
#include <vector>

#include "sim/check/golden.h"
#include "sim/check/result.h"
#include "sim/scenario/scenario.h"

namespace loopsim::check {

std::vector<Problem> compare_with_expectations(const Expectations& expect, std::string_view stdout_bytes,
                                               int exit_code);

/// A diff of two orders, whose folders are spelled out; empty if they are the same.
std::vector<Problem> compare_orders(const Order& recorded, std::string_view label, const Order& actual);

}  // namespace loopsim::check
