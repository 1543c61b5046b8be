#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace loopsim {

/// A digest of how a program's own code has told values apart in one run. Where two runs with different readings of the
/// clock have the same digest, so have all between them. sim/js/lib/internal/decision_digest.ts writes it.
struct Decisions {
  /// Arithmetic is kept by place. The first half is for what makes a curve of a time, such as rounding or a product,
  /// and the second for sums and comparisons.
  static constexpr std::size_t places = 512;

  /// What the search tells the run.
  struct Hints {
    std::array<std::uint32_t, places / 32> varying{};  ///< A bit for each place whose operands both hang on the clock.
    std::uint32_t prints_times = 0;
  };

  std::uint32_t outcomes = 0;            ///< A hash of them all, in order.
  std::uint32_t sides = 0;               ///< Of which side was the greater, in each test for equality that failed.
  std::uint32_t rare = 0;                ///< Of the outcomes outside loops.
  std::array<std::uint32_t, 64> seen{};  ///< A bit for each outcome of each test.
  using Operands = std::array<std::array<std::uint32_t, 2>, places>;
  Operands operands{};  ///< Hashes of the left ones and the right ones.
  Hints hints;
  std::uint32_t is_too_much = 0;  ///< Built-ins were given more data than could be read.
  bool has_fine_times = false;    ///< The program has read a finer clock than `Date`.

  [[nodiscard]] std::uint64_t hash() const { return std::uint64_t{outcomes} << 32U | sides; }
};

}  // namespace loopsim
