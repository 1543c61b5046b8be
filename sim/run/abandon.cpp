#include "sim/run/abandon.h"

#include "sim/js/realm.h"

namespace loopsim {

// A sink may be called from inside V8, where nothing can be thrown. So it uses up the steps that the run is allowed,
// and the meter halts it at the next place that is safe.
void abandon_run() {
  constexpr std::uint64_t beyond_any_limit = std::uint64_t{1} << 62;
  try {
    if (js::Realm* realm = js::Realm::running()) realm->meter().count(beyond_any_limit);
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): it will be thrown again.
  }
}

}  // namespace loopsim
