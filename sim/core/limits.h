#pragma once

#include <cstdint>

namespace loopsim {

/// Where a program that would never end is stopped. All are counted, never timed, so they fall alike everywhere.
struct Limits {
  std::uint64_t callbacks = 10'000'000;
  std::uint64_t steps = 6'000'000'000;
  std::uint64_t output_mb = 16;
  std::uint64_t memory_mb = 512;
};

}  // namespace loopsim
