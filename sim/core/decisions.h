#pragma once

#include <array>
#include <cstdint>

namespace loopsim {

/// A digest of how a program's own code has told values apart in one run. Where two runs with different readings of the
/// clock have the same digest, so have all between them. sim/js/lib/internal/decisions.ts writes it.
struct Decisions {
  std::uint32_t outcomes = 0;            ///< A hash of them all, in order.
  std::uint32_t sides = 0;               ///< Of which side was the greater, in each test for equality that failed.
  std::array<std::uint32_t, 64> seen{};  ///< A bit for each outcome at each place.
  bool has_fine_times = false;           ///< The program has read a finer clock than `Date`.

  [[nodiscard]] std::uint64_t hash() const { return std::uint64_t{outcomes} << 32U | sides; }
};

}  // namespace loopsim
