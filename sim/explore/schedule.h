#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/time.h"

namespace loopsim::explore {

/// An answer other than the usual one.
struct Deviation {
  std::uint32_t question;  ///< From 0, in the order in which the run asks.
  std::uint32_t option;

  bool operator==(const Deviation&) const = default;
};

/// From that sight on, the program is shown times that are as near to typical plus `shift` as is possible.
struct Lean {
  std::uint32_t sight;  ///< From 0, in the order in which the program looks.
  std::chrono::microseconds shift;

  bool operator==(const Lean&) const = default;
};

/// All that sets one run of a program apart from another.
struct Schedule {
  std::uint32_t seed = 1;
  Duration jitter{};
  std::vector<Deviation> deviations;  ///< In order of their questions.
  std::uint16_t fingerprint = 0;      ///< Of the questions up to the last deviation.
  std::vector<Lean> leans;            ///< In order of their sights.
  /// With no chooser at all. Under one, threads take turns a little differently, even along the usual schedule.
  bool is_plain = false;

  [[nodiscard]] bool is_usual() const { return deviations.empty() && leans.empty(); }
  bool operator==(const Schedule&) const = default;
};

/// Such as `s1j5`, `s1j5-0.1-4.2-9f3c`, `s1j5r1l2000` or `s1j5p`.
std::string format_token(const Schedule& schedule);

/// Throws InputError.
Schedule parse_token(std::string_view token);

}  // namespace loopsim::explore
