#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "sim/core/costs.h"

namespace loopsim {

inline constexpr int default_pool_size = 4;
inline constexpr int max_pool_size = 1024;  // libuv's own cap

enum class IoMode : std::uint8_t { simulated, real };

/// The machine that a program finds itself on.
struct World {
  std::optional<int> pool_size;  ///< Unset: UV_THREADPOOL_SIZE, or else 4.
  int cores = 8;
  std::map<std::string, std::string> files;  ///< Path, relative to the working directory, to content.
  std::map<std::string, std::string> env;
  std::optional<Duration> until;  ///< The run ends normally at this time.
  Duration jitter = from_ms(5);   ///< The total time for which a Chooser may stall the program.
  std::uint32_t seed = 1;
  Costs costs;
  IoMode io = IoMode::simulated;
};

}  // namespace loopsim
