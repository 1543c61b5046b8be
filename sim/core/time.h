#pragma once

#include <chrono>
#include <cstdint>

namespace loopsim {

using Duration = std::chrono::nanoseconds;

/// Virtual time since the run began.
using Instant = Duration;

/// The longest time, in milliseconds, that input may state: about 31 years, far from overflowing a Duration.
inline constexpr double max_stated_ms = 1e12;

constexpr Duration from_ms(double ms) {
  return std::chrono::round<Duration>(std::chrono::duration<double, std::milli>(ms));
}

/// `floor` to milliseconds, but quicker, as a time since the start is never negative.
constexpr std::chrono::milliseconds whole_ms(Instant time) {
  return std::chrono::milliseconds(static_cast<std::uint64_t>(time.count()) / 1'000'000);
}

constexpr double to_ms(Duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }

}  // namespace loopsim
