#pragma once

#include <cstdint>
#include <optional>

#include "sim/core/moment.h"
#include "sim/explore/inequalities.h"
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
/// It keeps the latest times that fit all the facts. The run begins somewhere in its first millisecond; facts that push
/// that back further conflict.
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
  [[nodiscard]] Duration earliest(Time time) const { return facts_.floor(latest(time.point)) + time.offset; }
  /// With what is left of the jitter.
  [[nodiscard]] Duration latest_stalled(Time time) const {
    return facts_.value(unstalled(time.point)) + time.offset + jitter_;
  }

  using Mark = Inequalities::Mark;
  /// Only `require` may come between `mark` and `undo`.
  [[nodiscard]] Mark mark() const { return facts_.mark(); }
  void undo(Mark mark) { facts_.undo(mark); }

  /// How much work all this has been.
  [[nodiscard]] std::uint64_t effort() const { return effort_ + facts_.effort(); }

 private:
  using VariableId = Inequalities::VariableId;
  using Term = Inequalities::Term;
  using Fact = Inequalities::Fact;

  // Each point has two: its latest time, and its latest time if nothing on the way to it stalls.
  static constexpr VariableId latest(PointId point) { return 2 * point; }
  static constexpr VariableId unstalled(PointId point) { return 2 * point + 1; }
  static Fact order_of(Time early, Time late) {
    return {latest(early.point), {{{latest(late.point), late.offset - early.offset}}}};
  }

  PointId add_point(Duration earliest, bool is_whole_ms = false);
  void tie_variables(PointId point);
  [[nodiscard]] bool is_whole_ms(Time time) const;
  void follow(PointId point, Time one, std::optional<Time> other = {});
  void keep_after(PointId point, Time earliest);

  std::optional<bool> settle_plainly(Time early, Time late);
  bool fits_example(const Fact& fact);
  Duration require_most(Time early, Time late, Duration wish);

  Duration jitter_;
  Inequalities facts_;
  /// Times that fit the facts up to the mark, and an earlier question that moved many of them. A loop asks much the
  /// same of each of its timers, and these times then need hardly move.
  std::optional<std::pair<Inequalities, Mark>> example_;
  Lineage lineage_;
  std::uint64_t effort_ = 0;
};

}  // namespace loopsim::explore
