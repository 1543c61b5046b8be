#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/core/choices.h"
#include "sim/core/decisions.h"
#include "sim/explore/schedule.h"
#include "sim/explore/time_bounds.h"

namespace loopsim::explore {

/// What a run has seen of the time.
struct Sightings {
  std::uint32_t count = 0;
  bool were_read = false;  ///< Otherwise only the library has seen them.
  bool has_spans = false;
  bool has_working_rounds = false;
  std::uint64_t rounds = 0;  ///< A hash of how many of those came after each sight.
  // No sight could be later or earlier than typical by more.
  Duration most_late{};
  Duration most_early{};
  Instant last{};
};

struct Jump {
  std::uint32_t sight = 0;
  Duration by{};
};

/// Makes the clock jump by `step` at each of those sights, whether or not it could. If a program does the same with
/// jumps that are longer than any that are possible, its sights there need no closer look.
struct Exaggeration {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  Duration step{};
  /// From one sight to the next, the jumps may differ by whole steps. The last two mirror each other.
  enum class Slope : std::uint8_t { level, uneven, mirrored } slope = Slope::level;
  using Held = std::array<Jump, 3>;
  Held held{};  ///< Further jumps.
  bool watches_decisions = false;
  Decisions::Hints hints;

  [[nodiscard]] bool is_none() const { return step == Duration{} && !watches_decisions; }
  [[nodiscard]] Duration jump_at(std::uint32_t sight) const;
};

/// Decides the times that one run is shown. With no leans they are typical. With any, each is fixed in the bounds
/// against the one before, so that all that the run sees and decides fits one machine.
class Sights {
 public:
  Sights(std::vector<Lean> leans, Exaggeration exaggeration) : leans_(std::move(leans)), exaggeration_(exaggeration) {}

  struct Shown {
    Instant time;
    std::optional<Duration> jump;  ///< At the first sight that a lean moves: by how much more than the last.
  };

  [[nodiscard]] bool are_pinned() const { return !leans_.empty(); }
  [[nodiscard]] const Sightings& sightings() const { return seen_; }
  void note(Look look);
  Shown show(const Sight& sight, Time earliest, Time latest, TimeBounds& bounds, Duration jitter);

 private:
  Instant pin(Time time, Instant wish, TimeBounds& bounds);

  std::vector<Lean> leans_;
  Exaggeration exaggeration_;
  Sightings seen_;
  std::size_t leans_begun_ = 0;
  bool has_untold_lean_ = false;
  std::optional<Time> last_pinned_;
  Instant last_shown_{};
  Duration last_skew_{};
  Duration jumped_{};
};

}  // namespace loopsim::explore
