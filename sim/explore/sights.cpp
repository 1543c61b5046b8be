#include "sim/explore/sights.h"

#include <algorithm>
#include <utility>

namespace loopsim::explore {

Duration Exaggeration::jump_at(std::uint32_t sight) const {
  Duration jump{};
  for (const Jump& one : held) jump += one.sight == sight ? one.by : Duration{};
  if (sight < first || sight >= end) return jump;
  constexpr std::uint32_t most_steps = 17;  // A prime, which a program's own rounds seldom keep time with.
  // Cubes take each remainder once, and unlike a straight slope do not cancel where a span is held against a mean.
  const std::uint32_t place = (sight - first) % most_steps;
  const std::uint32_t further = place * place * place % most_steps;
  return jump + step * (slope == Slope::level ? 1 : slope == Slope::uneven ? 1 + further : most_steps - further);
}

void Sights::note(Look look) {
  seen_.were_read |= look == Look::reading || look == Look::span;
  seen_.has_spans |= look == Look::span;
  if (look == Look::working_round) seen_.rounds += 1 + std::uint64_t{seen_.count} * seen_.count;
  seen_.has_working_rounds |= look == Look::working_round;
}

Sights::Shown Sights::show(const Sight& sight, Time earliest, Time latest, TimeBounds& bounds, Duration jitter) {
  const std::uint32_t number = seen_.count++;
  note(sight.look);
  seen_.most_late = std::max(seen_.most_late, bounds.latest_stalled(latest) - sight.typical);
  seen_.most_early = std::max(seen_.most_early, sight.typical - bounds.earliest(earliest));
  seen_.last = sight.typical;

  for (; leans_begun_ < leans_.size() && leans_[leans_begun_].sight <= number; ++leans_begun_) has_untold_lean_ = true;
  const Duration shift = leans_begun_ > 0 ? leans_[leans_begun_ - 1].shift : Duration{};
  jumped_ += exaggeration_.jump_at(number);

  Shown shown{sight.typical};
  if (sight.look == Look::span) {
    shown.time += std::clamp(shift, Duration{}, jitter);
  } else if (are_pinned()) {
    shown.time = pin(latest, std::max(sight.typical + shift, sight.floor - jumped_), bounds);
  }
  constexpr Duration noticeable = from_ms(0.01);
  const Duration skew = shown.time - sight.typical;
  const Duration jump = skew - std::exchange(last_skew_, skew);
  if (std::chrono::abs(jump) >= noticeable && std::exchange(has_untold_lean_, false)) shown.jump = jump;

  shown.time += jumped_;
  if (shown.time < sight.floor) {
    // A clock that was to jump back stands still instead.
    if (jumped_ < Duration{}) jumped_ = std::min(jumped_ + sight.floor - shown.time, Duration{});
    shown.time = sight.floor;
  }
  return shown;
}

Instant Sights::pin(Time time, Instant wish, TimeBounds& bounds) {
  if (last_pinned_) {
    last_shown_ += bounds.pin(*last_pinned_, time, wish - last_shown_);
  } else {
    // The program's clocks may be anywhere in their millisecond as the run begins.
    constexpr Duration phase = from_ms(0.999);
    const Duration since_start = bounds.pin({}, time, wish);
    last_shown_ = std::clamp(wish, since_start, since_start + phase);
  }
  last_pinned_ = time;
  return last_shown_;
}

}  // namespace loopsim::explore
