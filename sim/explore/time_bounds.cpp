#include "sim/explore/time_bounds.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace loopsim::explore {
namespace {

using Millis = std::chrono::milliseconds;

constexpr Duration under_a_ms = Millis(1) - Duration(1);
// These keep sums in range. The clock stops a run before either.
constexpr Duration longest_span = std::chrono::years(101);
constexpr Duration latest_time = std::chrono::years(150);

}  // namespace

TimeBounds::TimeBounds(Duration jitter) : jitter_(jitter) {
  facts_.add_variable(under_a_ms, Duration{});
  facts_.add_variable(under_a_ms);
  tie_variables(0);
}

void TimeBounds::tie_variables(PointId point) {
  facts_.record({unstalled(point), {{{latest(point)}}}});
  facts_.record({latest(point), {{{unstalled(point), jitter_}}}});
}

PointId TimeBounds::add_point(Duration earliest, bool is_whole_ms) {
  const auto point = static_cast<PointId>(facts_.size() / 2);
  facts_.add_variable(latest_time, std::min(earliest, longest_span), is_whole_ms);
  facts_.add_variable(latest_time);
  tie_variables(point);
  return point;
}

PointId TimeBounds::between(Time start, Duration least, Duration most) {
  const Time soonest{start.point, start.offset + std::min(least, longest_span)};
  const PointId point = add_point(earliest(soonest));
  facts_.add({unstalled(point), {{{unstalled(start.point), start.offset + std::min(most, longest_span)}}}});
  keep_after(point, soonest);
  return point;
}

PointId TimeBounds::within(Time earliest_time, Time latest_time) {
  const PointId point = add_point(earliest(earliest_time), earliest_time == latest_time && is_whole_ms(latest_time));
  follow(point, latest_time);
  keep_after(point, earliest_time);
  return point;
}

PointId TimeBounds::later_of(Time one, Time other) {
  const PointId point = add_point(std::max(earliest(one), earliest(other)), is_whole_ms(one) && is_whole_ms(other));
  follow(point, one, other);
  keep_after(point, one);
  keep_after(point, other);
  return point;
}

PointId TimeBounds::whole_ms(Time time) {
  const PointId point = add_point(std::chrono::floor<Millis>(earliest(time)), true);
  follow(point, time);
  keep_after(point, {time.point, time.offset - under_a_ms});
  return point;
}

// A point that is whole must be known to be, or a conflict through it creeps down by a millisecond a lap.
bool TimeBounds::is_whole_ms(Time time) const {
  return facts_.is_whole_ms(latest(time.point)) && time.offset % Millis(1) == Duration{};
}

// The point comes no later than the later of the two, and takes on their stalls.
void TimeBounds::follow(PointId point, Time one, std::optional<Time> other) {
  for (const auto variable : {latest, unstalled}) {
    const Term second = other ? Term{variable(other->point), other->offset} : Term{};
    facts_.add({variable(point), {{{variable(one.point), one.offset}, second}}});
  }
}

// A new point is as late as it can be, so this holds already.
void TimeBounds::keep_after(PointId point, Time earliest) {
  facts_.record({latest(earliest.point), {{{latest(point), -earliest.offset}}}});
  lineage_.offer_parent(point, earliest.point, earliest.offset);
}

bool TimeBounds::require(Time early, Time late) {
  const std::optional<bool> is_plain = settle_plainly(early, late);
  return is_plain ? *is_plain : facts_.add(order_of(early, late));
}

std::optional<bool> TimeBounds::settle_plainly(Time early, Time late) {
  ++effort_;
  if (early.point == late.point) return early.offset <= late.offset;
  if (facts_.value(latest(early.point)) + early.offset <= earliest(late)) return true;
  const auto lead = lineage_.least_gap(late.point, early.point);
  if (lead && *lead + early.offset > late.offset) return false;
  return std::nullopt;
}

bool TimeBounds::allows(Time early, Time late) {
  if (const std::optional<bool> is_plain = settle_plainly(early, late)) return *is_plain;
  const Fact fact = order_of(early, late);
  if (const std::optional<bool> fits = facts_.fits_nearby(fact)) return *fits;
  if (fits_example(fact)) return true;
  const Mark before = facts_.mark();
  const std::uint64_t effort_before = facts_.effort();
  const bool fits = facts_.add(fact);
  // That much work pays for a copy.
  if (fits && facts_.effort() - effort_before > facts_.size() / 4) {
    example_.emplace(facts_, before);
    example_->first.keep_values(before);
  }
  facts_.undo(before);
  return fits;
}

bool TimeBounds::fits_example(const Fact& fact) {
  constexpr std::uint64_t worth_keeping = 256;
  if (!example_) return false;
  auto& [example, known] = *example_;
  const std::uint64_t effort_before = example.effort();
  const bool is_valid = example.catch_up(facts_, std::exchange(known, facts_.mark()));
  const Mark before = example.mark();
  const std::uint64_t effort_so_far = example.effort();
  const bool fits = is_valid && example.add(fact);
  if (fits && example.effort() - effort_so_far >= worth_keeping) {
    example.keep_values(before);
  } else {
    example.undo(before);
  }
  effort_ += example.effort() - effort_before;
  if (!is_valid) example_.reset();
  return fits;
}

// Puts `late` at least `wish` after `early`, or as far as it goes.
Duration TimeBounds::require_most(Time early, Time late, Duration wish) {
  const auto later = [&](Duration by) { return Time{early.point, early.offset + by}; };
  Duration most = wish;
  if (!allows(later(wish), late)) {
    most = earliest(late) - latest_stalled(early);
    for (Duration too_much = std::min(wish, latest_stalled(late) - earliest(early) + Duration(1));
         too_much - most > Duration(1);) {
      const Duration middle = most + (too_much - most) / 2;
      (allows(later(middle), late) ? most : too_much) = middle;
    }
  }
  std::ignore = require(later(most), late);
  return most;
}

Duration TimeBounds::pin(Time start, Time time, Duration wish) {
  const Duration at_least = require_most(start, time, wish);
  return -require_most(time, start, -at_least);
}

}  // namespace loopsim::explore
