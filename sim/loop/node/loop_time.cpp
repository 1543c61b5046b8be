#include "sim/loop/node/loop_time.h"

namespace loopsim {

// For real, the first reading falls anywhere in its millisecond. A quarter of the way in gives the likelier side of
// both common races: neighbouring calls see the same millisecond, and the next one has begun when the loop starts.
void LoopTime::place_first_reading() {
  constexpr Duration offset = from_ms(0.25);
  has_read_ = true;
  clock_.catch_up(std::chrono::ceil<Millis>(clock_.now() - offset) + offset);
}

}  // namespace loopsim
