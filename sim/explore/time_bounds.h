#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/moment.h"
#include "sim/explore/lineage.h"

namespace loopsim::explore {

/// A point's unknown time, plus a known offset.
struct Time {
  PointId point = 0;
  Duration offset{};

  bool operator==(const Time&) const = default;
};

/// All that is known of a run's times: how each follows from earlier ones, and which was decided to come first. It
/// tells whether one more decision still leaves a machine on which the run could happen.
///
/// Every fact has the form x <= max(y + c, z + d), so the latest times that fit all facts exist, and are found by only
/// ever lowering them. The run begins somewhere in its first millisecond; facts that push that back further conflict.
class TimeBounds {
 public:
  explicit TimeBounds(Duration jitter);

  /// From `least` to `most` after `start`, or later by a stall. The stalls on any one chain of causes share the jitter.
  PointId between(Time start, Duration least, Duration most);
  PointId within(Time earliest, Time latest);
  PointId later_of(Time one, Time other);
  PointId whole_ms(Time time);

  /// Adds that `early` is no later than `late`. After a conflict, only `undo` may follow.
  [[nodiscard]] bool require(Time early, Time late);

  /// Whether `require` would succeed.
  bool allows(Time early, Time late);
  /// Fixes the time from `start` to `time` as near to `wish` as all else allows, and gives it.
  Duration pin(Time start, Time time, Duration wish);

  // Quick bounds, which may be too wide.
  [[nodiscard]] Duration earliest(Time time) const { return variables_[latest(time.point)].floor + time.offset; }
  /// With what is left of the jitter.
  [[nodiscard]] Duration latest_stalled(Time time) const {
    return variables_[unstalled(time.point)].value + time.offset + jitter_;
  }

  struct Mark {
    std::size_t facts;
    std::size_t changes;
  };
  /// No point may be added between `mark` and `undo`.
  Mark mark();
  void undo(Mark mark);

  /// How much work all this has been.
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  // Each point has two: its latest time, and its latest time if nothing on the way to it stalls.
  using VariableId = std::uint32_t;
  static constexpr VariableId latest(PointId point) { return 2 * point; }
  static constexpr VariableId unstalled(PointId point) { return 2 * point + 1; }
  static constexpr std::uint32_t none = -1;

  struct Variable {
    Duration value = Duration::max();
    Duration floor = Duration::min();  ///< It cannot be earlier, whatever is decided.
    bool is_whole_ms = false;
    std::uint32_t first_use = none;  ///< Of the terms that read it: twice the fact's index, plus the term's.
    // The last spread in which it fell, and the fact by which it did.
    std::uint32_t spread = 0;
    std::uint32_t reason = none;
    bool is_sinking = false;  ///< Within `skip_laps`.
  };
  struct Term {
    VariableId variable = none;
    Duration offset{};
    std::uint32_t next_use = none;
  };
  /// `bounded` is at most the greater term. The second may be unset.
  struct Fact {
    VariableId bounded;
    std::array<Term, 2> terms;
  };

  PointId add_point(Duration earliest, bool is_whole_ms = false);
  [[nodiscard]] bool is_whole_ms(Time time) const;
  void follow(PointId point, Time one, std::optional<Time> other = {});
  std::uint32_t add_fact(const Fact& fact);
  void keep_after(PointId point, Time earliest);

  Duration require_most(Time early, Time late, Duration wish);
  [[nodiscard]] Duration value_of(const Term& term) const;
  Duration bound_by(std::uint32_t fact);
  bool spread_from(std::uint32_t fact);
  bool apply(std::uint32_t fact);
  std::vector<VariableId> causes_of(VariableId id);
  bool skip_laps(const std::vector<VariableId>& among);
  bool sink(const std::vector<VariableId>& sinking);

  Duration jitter_;
  std::vector<Variable> variables_;
  std::vector<Fact> facts_;
  Lineage lineage_;
  std::vector<std::pair<VariableId, Duration>> changes_;  ///< Values as they were, oldest first.
  std::uint32_t spread_ = 0;
  std::vector<VariableId> fallen_;  ///< In this spread.
  std::size_t falls_ = 0;           ///< In this spread, since laps were last skipped.
  std::uint64_t effort_ = 0;
};

}  // namespace loopsim::explore
