#pragma once

#include <memory>

#include "sim/core/limits.h"
#include "sim/core/outcome.h"
#include "sim/core/program.h"
#include "sim/core/world.h"
#include "sim/loop/node_profile.h"

namespace loopsim {

class Chooser;
class Figures;
class TraceSink;
namespace js {
class Engine;
}

struct RunRequest {
  const Program& program;
  const World& world;
  const NodeProfile& profile;
  Output& output;
  Chooser* chooser = nullptr;  ///< Null: the typical order.
  TraceSink* trace = nullptr;
  Figures* figures = nullptr;  ///< The caller closes it, at the outcome's time.
};

/// Runs programs one after another, each in a fresh context of one V8 isolate. Making the first one starts V8, so fork
/// before that. If V8 cannot go on (some allocations cannot be refused), the process says why on the run's stderr
/// and exits with 124.
class Simulator {
 public:
  explicit Simulator(const Limits& limits = {});
  ~Simulator();

  Outcome run(const RunRequest& request);

 private:
  Limits limits_;
  std::unique_ptr<js::Engine> engine_;
};

}  // namespace loopsim
