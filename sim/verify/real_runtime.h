#pragma once

#include <memory>

#include "sim/scenario/scenario.h"
#include "sim/verify/binaries.h"
#include "sim/verify/stalls.h"

namespace loopsim::verify {

/// A real run is stopped once it has printed this much.
inline constexpr std::size_t most_real_output = std::size_t{64} << 20;

struct RealRequest {
  const Scenario& scenario;
  std::chrono::seconds timeout;
  Stalls stalls;
  // What is predicted can make a page be watched for longer, never for less long.
  Duration expected_time{};
  std::size_t expected_lines = 0;
};

/// What one real run did.
struct Observation {
  std::string out;
  std::string err;
  int exit_code = 0;
  bool was_cut = false;  ///< At `World::until`.
  Duration took{};
  std::string mishap;  ///< Why the run has no end of its own; empty if it has one.
};

class RealRuntime {
 public:
  virtual ~RealRuntime() = default;
  /// Builds the world afresh, and runs the program in it. Throws InputError.
  virtual Observation run(const RealRequest& request) = 0;
};

std::unique_ptr<RealRuntime> open_node(const Binary& binary);
/// One browser process serves all its runs.
std::unique_ptr<RealRuntime> open_chrome(const Binary& binary);

inline std::string still_running(std::chrono::seconds timeout) {
  return "was still running after " + std::to_string(timeout.count()) + " s; --timeout allows more";
}

}  // namespace loopsim::verify
