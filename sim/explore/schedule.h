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

/// All that sets one run of a program apart from another.
struct Schedule {
  std::uint32_t seed = 1;
  Duration jitter{};
  std::vector<Deviation> deviations;  ///< In order of their questions.
  std::uint16_t fingerprint = 0;      ///< Of the questions up to the last deviation.

  bool operator==(const Schedule&) const = default;
};

/// Such as `s1j5` or `s1j5-0.1-4.2-9f3c`.
std::string format_token(const Schedule& schedule);

/// Throws InputError.
Schedule parse_token(std::string_view token);

}  // namespace loopsim::explore
