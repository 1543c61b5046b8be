#include "sim/core/clock.h"

#include <utility>
#include "sim/core/interrupt.h"

namespace loopsim {
namespace {

constexpr Instant end_of_time = std::chrono::years(100);

}  // namespace

Clock::Clock(std::optional<Instant> until, Chooser* chooser, IoMode mode)
    : until_(until.value_or(end_of_time)), timeline_(chooser) {
  if (mode == IoMode::real) origin_ = std::chrono::steady_clock::now();
}

void Clock::block(Duration duration) {
  if (is_real()) interrupt::sleep_for(std::min(duration, until_ - now()));
  advance(duration);
}

void Clock::sleep_until(Moment moment) {
  last_mark_ = timeline_.later_of(mark(), moment);
  move_to(last_mark_.at);
}

void Clock::catch_up(Instant time) {
  if (time <= now_) return;
  // The chooser already holds this time to be past, so to it the jump takes no time.
  could_save_ += time - now_;
  could_lose_ -= time - now_;
  move_to(time);
}

Moment Clock::mark_point() {
  const Duration typical = now_ - last_mark_.at;
  const Cost spent{typical - std::exchange(could_save_, {}), typical, typical + std::exchange(could_lose_, {})};
  if (spent.most > Duration{} || typical > Duration{}) last_mark_ = timeline_.after(last_mark_, spent);
  return last_mark_;
}

void Clock::end_run() const {
  throw until_ == end_of_time ? Halt::limit("the virtual clock passed 100 years; end the run sooner with --until")
                              : Halt::until();
}

}  // namespace loopsim
