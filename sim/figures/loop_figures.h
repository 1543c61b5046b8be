#pragma once

#include <string_view>
#include <vector>

#include "sim/figures/spread.h"

namespace loopsim {

/// Where one loop's time goes. From its first call on, the loop is either in a phase or idle.
class LoopFigures {
 public:
  struct PhaseTime {
    std::string_view name;
    Duration time{};
  };

  /// Phases are numbered as they are named here. The names must outlive this.
  explicit LoopFigures(const std::vector<std::string_view>& phases);

  /// The loop is busy in that phase from now on.
  void enter(std::size_t phase, Instant now);
  /// The loop could take new work now, whether or not it has to wait for any. This ends a busy stretch.
  void idle(Instant now);

  /// The busy stretches: for how long something that had just become ready could have been kept waiting.
  [[nodiscard]] const Spread& delay() const { return delay_; }
  /// With `idle` last.
  [[nodiscard]] const std::vector<PhaseTime>& phases() const { return phases_; }

 private:
  void move_to(std::size_t phase, Instant now);
  [[nodiscard]] bool is_idle() const { return phase_ == phases_.size() - 1; }

  std::vector<PhaseTime> phases_;
  std::size_t phase_;
  bool has_begun_ = false;
  Instant in_phase_since_{};
  Instant busy_since_{};
  Spread delay_;
};

}  // namespace loopsim
