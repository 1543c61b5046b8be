#include "sim/loop/loop_time.h"

namespace loopsim {

// For real, the first reading falls anywhere in its millisecond. A quarter of the way in gives the likelier side of
// both common races: neighbouring calls see the same millisecond, and the next one has begun when the loop starts.
void LoopTime::place_first_reading() {
  constexpr Duration offset = from_ms(0.25);
  has_read_ = true;
  clock_.advance_to(std::chrono::ceil<Millis>(clock_.now() - offset) + offset);
}

void LoopTime::offer_stall() {
  const Instant now = clock_.now();
  const Millis this_tick = std::chrono::floor<Millis>(now);
  const auto ticks_in_reach = (std::chrono::floor<Millis>(now + jitter_left_) - this_tick).count();
  if (ticks_in_reach == 0) return;
  const std::uint32_t ticks =
      chooser_->choose({ChoiceKind::stall, static_cast<std::uint32_t>(ticks_in_reach + 1), now});
  clock_.advance_to(this_tick + Millis(ticks));
  jitter_left_ -= clock_.now() - now;
}

}  // namespace loopsim
