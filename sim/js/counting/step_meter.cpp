#include "sim/js/counting/step_meter.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include "sim/core/interrupt.h"

namespace loopsim::js {
namespace {

// A program's first steps run in V8's interpreter.
constexpr std::uint64_t cold_steps = 100'000;
constexpr std::uint64_t cold_factor = 10;

constexpr std::uint64_t clock_read_steps = 25;

// The last share of the steps, and of the clock's range, in which the program's line is sought.
constexpr int last_share = 16;
constexpr Instant near_end_of_time = Clock::end_of_time - Clock::end_of_time / last_share;
constexpr int most_looks = 10'000;

// Each round of a wait skips this share of the time waited so far, and so overshoots its deadline by no more.
constexpr int idle_skip_share = 64;
// A wait that does work makes close to the real number of rounds for tens of milliseconds, and millions after that.
constexpr int working_skip_share = 1 << 20;
constexpr Duration longest_skip = from_ms(0.05);

std::uint64_t warm_equivalent(std::uint64_t steps) { return steps + std::min(steps, cold_steps) * (cold_factor - 1); }

}  // namespace

StepMeter::StepMeter(Clock& clock, const Costs& costs, std::uint64_t limit, std::function<bool()> note_place)
    : clock_(clock),
      costs_(costs),
      limit_(limit),
      near_limit_(limit - limit / last_share),
      next_check_(near_end_of_time),
      note_place_(std::move(note_place)) {}

[[gnu::flatten]] void StepMeter::refuel() {
  const std::int64_t steps = std::int64_t{tank_} - fuel_;
  fuel_ = tank_ = full_tank;
  if (looks_left_ > 0) [[unlikely]]
    look_for_place();
  spend(steps);
}

void StepMeter::look_for_place() {
  looks_left_ = note_place_() ? 0 : looks_left_ - 1;
  if (looks_left_ > 0) fuel_ = tank_ = 0;
}

void StepMeter::seek_place() {
  if (std::exchange(has_sought_, true)) return;
  looks_left_ = most_looks;
  tank_ -= std::exchange(fuel_, 0);
}

Cost StepMeter::cost_of(std::uint64_t steps) const {
  return costs_.million_steps * (static_cast<double>(warm_equivalent(steps_ + steps) - warm_equivalent(steps_)) * 1e-6);
}

void StepMeter::spend(std::uint64_t steps) {
  if (steps != last_.steps || !last_.was_warm) last_ = {steps, steps_ >= cold_steps, cost_of(steps)};
  steps_ += steps;
  clock_.add_effort(steps);
  clock_.spend(last_.cost);
  count(0);
}

Look StepMeter::note_clock_read() {
  has_read_clock_ = true;
  count(clock_read_steps);
  const Look look = std::exchange(next_look_, Look::reading);
  if (own_readings_ == 0) return look;
  --own_readings_;
  return Look::idle_round;
}

void StepMeter::count(std::uint64_t steps) {
  other_steps_ += steps;
  clock_.add_effort(steps);
  if (steps_ + other_steps_ > near_limit_ || clock_.now() >= next_check_ || interrupt::received != 0) [[unlikely]]
    check();
}

void StepMeter::keep_pace_by(std::function<void()> pace) {
  pace_ = std::move(pace);
  next_check_ = {};
}

void StepMeter::check() {
  interrupt::halt_if_received();
  if (steps_ + other_steps_ > limit_) {
    throw Halt::limit(
        fmt::format("the program was still computing after {} steps; end the run with --until, or raise "
                    "--max-steps",
                    fmt::group_digits(limit_)));
  }
  if (clock_.now() >= near_end_of_time || steps_ + other_steps_ > near_limit_) seek_place();
  if (pace_ && clock_.now() >= next_check_) {
    pace_();
    next_check_ = clock_.now() + std::chrono::milliseconds(1);
  }
}

void StepMeter::begin_wait(bool does_work) {
  wait_start_ = clock_.now();
  next_kept_ = Instant::max();
  has_read_clock_ = false;
  skip_share_ = does_work ? working_skip_share : idle_skip_share;
}

void StepMeter::wait(std::int32_t steps) {
  fuel_ -= steps;
  if (!std::exchange(has_read_clock_, false)) return;
  next_look_ = skip_share_ == idle_skip_share ? Look::idle_round : Look::working_round;
  clock_.advance(std::min((clock_.now() - wait_start_) / skip_share_, longest_skip));
  if (clock_.now() < next_kept_) return;
  next_look_ = Look::reading;
  next_kept_ = std::chrono::floor<std::chrono::milliseconds>(clock_.now()) + std::chrono::milliseconds(1);
}

}  // namespace loopsim::js
