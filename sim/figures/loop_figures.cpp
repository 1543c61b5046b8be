#include "sim/figures/loop_figures.h"

#include <algorithm>
#include <utility>

namespace loopsim {

LoopFigures::LoopFigures(const std::vector<std::string_view>& phases) : phase_(phases.size()) {
  for (const std::string_view name : phases) phases_.push_back({name});
  phases_.push_back({"idle"});
}

void LoopFigures::enter(std::size_t phase, Instant now) {
  if (is_idle()) busy_since_ = now;
  move_to(phase, now);
}

void LoopFigures::idle(Instant now) {
  if (!is_idle()) delay_.add(now - busy_since_);
  move_to(phases_.size() - 1, now);
}

void LoopFigures::move_to(std::size_t phase, Instant now) {
  if (std::exchange(has_begun_, true)) phases_[phase_].time += std::max(now - in_phase_since_, {});
  phase_ = phase;
  in_phase_since_ = now;
}

}  // namespace loopsim
