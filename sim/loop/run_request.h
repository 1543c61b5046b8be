#pragma once

#include "sim/core/decisions.h"
#include "sim/core/outcome.h"
#include "sim/core/program.h"
#include "sim/core/world.h"
#include "sim/loop/runtime_profile.h"

namespace loopsim {

class Chooser;
class Figures;
class TraceSink;
namespace threads {
class RaceProbe;
class Thread;
}  // namespace threads
namespace web {
struct Guesses;
}

struct RunRequest {
  const Program& program;
  const World& world;
  const RuntimeProfile& profile;
  Output& output;
  Chooser* chooser = nullptr;  ///< Null: the typical order.
  TraceSink* trace = nullptr;
  Figures* figures = nullptr;         ///< The caller closes it, at the outcome's time.
  threads::Thread* thread = nullptr;  ///< The simulator fills this in.
  threads::RaceProbe* race_probe = nullptr;
  Decisions* decisions = nullptr;
  web::Guesses* guesses = nullptr;  ///< For a caller that wants to know of a page's, or to change one.
  bool checks_guesses = true;       ///< That may take further runs.
};

}  // namespace loopsim
