#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/costs.h"
#include "sim/core/outside_world.h"

namespace loopsim {

inline constexpr int default_pool_size = 4;
inline constexpr int max_pool_size = 1024;  // libuv's own cap

inline constexpr double max_jitter_ms = 1e6;

enum class IoMode : std::uint8_t { simulated, real };

/// What a user does to a page.
struct UserInput {
  Instant at{};
  std::string click;  ///< A selector.
};

/// The machine that a program finds itself on.
struct World {
  std::optional<int> pool_size;  ///< Unset: UV_THREADPOOL_SIZE, or else 4.
  int cores = 8;
  std::map<std::string, std::string> files;  ///< Path, relative to the working directory, to content.
  std::map<std::string, std::string> env;
  std::vector<Route> network;
  std::vector<ClientGroup> clients;
  std::optional<Duration> until;  ///< The run ends normally at this time.
  Duration jitter = from_ms(5);   ///< The total time for which a Chooser may stall the program.
  std::uint32_t seed = 1;
  std::vector<UserInput> input;  ///< In order of time.
  double frame_rate = 60;
  bool hidden = false;  ///< The page is in a background tab.
  Costs costs;
  IoMode io = IoMode::simulated;
};

}  // namespace loopsim
