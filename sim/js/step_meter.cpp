#include "sim/js/step_meter.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace loopsim::js {
namespace {

// A program's first steps run in V8's interpreter.
constexpr std::uint64_t cold_steps = 100'000;
constexpr std::uint64_t cold_factor = 10;

// A wait overshoots its deadline by at most this share of its length, and by at most `longest_skip`.
constexpr int skip_share = 64;
constexpr Duration longest_skip = from_ms(0.05);
// A wait that does work is left alone for longer than any usual time slice, so that it does a real amount.
constexpr Duration time_slice = from_ms(20);

std::uint64_t warm_equivalent(std::uint64_t steps) { return steps + std::min(steps, cold_steps) * (cold_factor - 1); }

}  // namespace

void StepMeter::charge() {
  const std::uint64_t before = steps_;
  steps_ += full_tank - std::exchange(fuel_, full_tank);
  const auto millions = static_cast<double>(warm_equivalent(steps_) - warm_equivalent(before)) / 1e6;
  clock_.advance(std::chrono::duration_cast<Duration>(costs_.million_steps.typical * millions));
  if (steps_ > limit_) {
    throw Halt::limit(
        fmt::format("the program was still computing after {} steps; end the run with --until, or raise "
                    "--max-steps",
                    fmt::group_digits(limit_)));
  }
}

void StepMeter::begin_wait(bool does_work) { skip_from_ = clock_.now() + (does_work ? time_slice : Duration{}); }

void StepMeter::wait(std::int32_t steps) {
  fuel_ -= steps;
  clock_.advance(std::clamp((clock_.now() - skip_from_) / skip_share, Duration{}, longest_skip));
}

}  // namespace loopsim::js
