#pragma once

#include <chrono>

namespace loopsim {

using Duration = std::chrono::nanoseconds;

/// Virtual time since the run began.
using Instant = Duration;

/// The longest time, in milliseconds, that input may state: about 31 years, far from overflowing a Duration.
inline constexpr double max_stated_ms = 1e12;

constexpr Duration from_ms(double ms) {
  return std::chrono::round<Duration>(std::chrono::duration<double, std::milli>(ms));
}

constexpr double to_ms(Duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }

}  // namespace loopsim
