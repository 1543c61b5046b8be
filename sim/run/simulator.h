#pragma once

#include <map>
#include <memory>
#include <optional>

#include "sim/core/limits.h"
#include "sim/loop/run_request.h"

namespace loopsim {

namespace js {
class Engine;
struct Snapshot;
class Watchdog;
}  // namespace js
namespace threads {
class Crew;
}

/// Runs programs one after another, each in a fresh context of a V8 isolate. Making the first one starts V8, so fork
/// before that. If V8 cannot go on or cannot be stopped (some allocations cannot be refused), the process says why on
/// the run's stderr and exits with 124.
class Simulator {
 public:
  explicit Simulator(const Limits& limits = {});
  ~Simulator();

  Outcome run(const RunRequest& request);

 private:
  Outcome run_once(const RunRequest& request, web::Guesses& guesses);
  std::optional<std::string> guess_that_matters(const RunRequest& request, const web::Guesses& guesses);

  Limits limits_;
  std::map<const js::Snapshot*, std::unique_ptr<js::Engine>> engines_;
  std::unique_ptr<js::Watchdog> watchdog_;
  std::unique_ptr<threads::Crew> crew_;
};

}  // namespace loopsim
