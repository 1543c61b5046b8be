#pragma once

#include <cstdint>

namespace loopsim {

/// How many times the usual time and memory this build takes.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr int build_overhead = 20;
#else
inline constexpr int build_overhead = 1;
#endif

/// Where a program that would never end is stopped. All but the last are counted, so they fall alike everywhere.
struct Limits {
  std::uint64_t callbacks = 10'000'000;
  std::uint64_t steps = 6'000'000'000;
  std::uint64_t output_mb = 16;
  std::uint64_t memory_mb = 512;
  /// For work that the counts miss. It is the whole process's processor time, while the run lasts. 0 is no limit.
  std::uint64_t cpu_seconds = std::uint64_t{8} * build_overhead;
};

/// The largest scenario, script or page.
inline constexpr std::uintmax_t max_source_mib = 32;

}  // namespace loopsim
