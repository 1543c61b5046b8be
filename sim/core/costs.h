#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include "sim/core/time.h"

namespace loopsim {

/// What an action takes on real machines. A run spends `typical`; the range is what a search may vary.
struct Cost {
  Duration least;
  Duration typical;
  Duration most;

  static constexpr Cost exactly(Duration duration) { return {duration, duration, duration}; }
  Cost operator+(const Cost& other) const { return {least + other.least, typical + other.typical, most + other.most}; }
  Cost operator*(double factor) const {
    const auto scaled = [factor](Duration duration) {
      // The cap keeps sums in range; the clock stops a run long before it.
      constexpr std::chrono::duration<double, std::nano> longest = std::chrono::years(120);
      return Duration(std::llrint(std::min(duration * factor, longest).count()));
    };
    return {scaled(least), scaled(typical), scaled(most)};
  }
};

// docs/model.md gives the measurements behind these.
struct Costs {
  Cost loop_start{from_ms(0.1), from_ms(0.8), from_ms(2)};
  Cost loop_turn{from_ms(0.0005), from_ms(0.001), from_ms(0.05)};
  Cost wake_up{from_ms(0.05), from_ms(0.1), from_ms(1.2)};
  Cost callback{from_ms(0.0002), from_ms(0.0005), from_ms(0.1)};
  Cost tick{from_ms(0.00003), from_ms(0.0001), from_ms(0.02)};
  Cost timer_start{from_ms(0.0001), from_ms(0.0003), from_ms(0.05)};
  Cost clock_read{from_ms(0.00002), from_ms(0.00005), from_ms(0.0002)};
  Cost first_output{from_ms(1), from_ms(6), from_ms(15)};
  Cost output{from_ms(0.003), from_ms(0.02), from_ms(0.2)};
  Cost module_load{from_ms(0.1), from_ms(0.3), from_ms(2)};
  Cost first_socket_call{from_ms(0.05), from_ms(0.6), from_ms(3)};
  Cost socket_call{from_ms(0.002), from_ms(0.02), from_ms(0.3)};
  Cost lookup{from_ms(0.02), from_ms(0.2), from_ms(2)};
  Cost pool_start{from_ms(0.2), from_ms(0.5), from_ms(1.5)};
  Cost file_operation{from_ms(0.005), from_ms(0.05), from_ms(0.5)};
  Cost file_megabyte{from_ms(0.1), from_ms(0.4), from_ms(2)};
  Cost file_flush{from_ms(0.05), from_ms(1), from_ms(10)};
  Cost http_start{from_ms(1), from_ms(3), from_ms(15)};
  Cost http_message{from_ms(0.02), from_ms(0.15), from_ms(1)};
  Cost fetch_load{from_ms(10), from_ms(25), from_ms(80)};
  Cost compress_megabyte{from_ms(12), from_ms(22), from_ms(50)};
  Cost decompress_megabyte{from_ms(0.4), from_ms(2), from_ms(6)};
  Cost crypto_call{from_ms(0.0003), from_ms(0.001), from_ms(0.02)};
  Cost hash_megabyte{from_ms(0.4), from_ms(0.5), from_ms(2.5)};
  Cost pbkdf2_rounds{from_ms(0.1), from_ms(0.15), from_ms(0.5)};
  Cost scrypt{from_ms(20), from_ms(27), from_ms(80)};
  Cost intl_load{from_ms(4), from_ms(12), from_ms(50)};
  Cost million_steps{from_ms(0.3), from_ms(1), from_ms(20)};

  // Of workers.
  Cost worker_creation{from_ms(0.2), from_ms(1), from_ms(6)};
  Cost worker_start{from_ms(8), from_ms(30), from_ms(70)};
  Cost worker_end{from_ms(0.3), from_ms(2), from_ms(8)};
  Cost fork{from_ms(1), from_ms(4), from_ms(12)};
  Cost process_start{from_ms(20), from_ms(45), from_ms(120)};
  Cost process_end{from_ms(0.3), from_ms(3), from_ms(12)};
  Cost message{from_ms(0.001), from_ms(0.005), from_ms(0.2)};
  Cost atomic{from_ms(0.000005), from_ms(0.00002), from_ms(0.0001)};

  // In a browser.
  Cost browser_task{from_ms(0.002), from_ms(0.01), from_ms(0.2)};
  Cost first_frame{from_ms(0), from_ms(12), from_ms(30)};
  Cost frame_request{from_ms(0), from_ms(0.5), from_ms(1)};
  Cost idle_start{from_ms(0.02), from_ms(0.1), from_ms(1)};
  Cost broadcast{from_ms(0), from_ms(0.2), from_ms(2)};
  Cost click{from_ms(0.1), from_ms(1.5), from_ms(20)};
  Cost resource_load{from_ms(1), from_ms(4), from_ms(15)};
  Cost response_end{from_ms(0), from_ms(0.015), from_ms(2)};
  Cost blob_read{from_ms(0.2), from_ms(1.5), from_ms(10)};
  Cost web_worker_start{from_ms(1), from_ms(6), from_ms(30)};
};

/// A cost as `world.costs` names it.
struct NamedCost {
  std::string_view name;
  Cost Costs::* member;
  std::string_view meaning;
};

std::span<const NamedCost> named_costs();

}  // namespace loopsim
