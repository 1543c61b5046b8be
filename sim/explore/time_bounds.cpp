#include "sim/explore/time_bounds.h"

#include <algorithm>
#include <queue>
#include <ranges>
#include <tuple>

namespace loopsim::explore {
namespace {

using Millis = std::chrono::milliseconds;

constexpr Duration under_a_ms = Millis(1) - Duration(1);
// These keep sums in range. The clock stops a run before either.
constexpr Duration longest_span = std::chrono::years(101);
constexpr Duration latest_time = std::chrono::years(150);
constexpr Duration bottomless = Duration::min();

}  // namespace

TimeBounds::TimeBounds(Duration jitter) : jitter_(jitter) {
  const PointId start = add_point({});
  variables_[latest(start)].value = variables_[unstalled(start)].value = under_a_ms;
}

PointId TimeBounds::add_point(Duration earliest, bool is_whole_ms) {
  const auto point = static_cast<PointId>(variables_.size() / 2);
  variables_.push_back({.value = latest_time, .floor = std::min(earliest, longest_span), .is_whole_ms = is_whole_ms});
  variables_.push_back({.value = latest_time});
  add_fact({unstalled(point), {{{latest(point)}}}});
  add_fact({latest(point), {{{unstalled(point), jitter_}}}});
  return point;
}

PointId TimeBounds::between(Time start, Duration least, Duration most) {
  const Time soonest{start.point, start.offset + std::min(least, longest_span)};
  const PointId point = add_point(earliest(soonest));
  spread_from(add_fact({unstalled(point), {{{unstalled(start.point), start.offset + std::min(most, longest_span)}}}}));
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
  return variables_[latest(time.point)].is_whole_ms && time.offset % Millis(1) == Duration{};
}

// The point comes no later than the later of the two, and takes on their stalls.
void TimeBounds::follow(PointId point, Time one, std::optional<Time> other) {
  for (const auto variable : {latest, unstalled}) {
    const Term second = other ? Term{variable(other->point), other->offset} : Term{};
    spread_from(add_fact({variable(point), {{{variable(one.point), one.offset}, second}}}));
  }
}

// A new point is as late as it can be, so this holds already.
void TimeBounds::keep_after(PointId point, Time earliest) {
  add_fact({latest(earliest.point), {{{latest(point), -earliest.offset}}}});
  lineage_.offer_parent(point, earliest.point, earliest.offset);
}

std::uint32_t TimeBounds::add_fact(const Fact& fact) {
  const auto index = static_cast<std::uint32_t>(facts_.size());
  for (std::uint32_t use = 2 * index; Term& term : facts_.emplace_back(fact).terms) {
    if (term.variable != none) term.next_use = std::exchange(variables_[term.variable].first_use, use++);
  }
  return index;
}

bool TimeBounds::require(Time early, Time late) {
  ++effort_;
  if (early.point == late.point) return early.offset <= late.offset;
  if (variables_[latest(early.point)].value + early.offset <= earliest(late)) return true;
  const auto lead = lineage_.least_gap(late.point, early.point);
  if (lead && *lead + early.offset > late.offset) return false;
  return spread_from(add_fact({latest(early.point), {{{latest(late.point), late.offset - early.offset}}}}));
}

bool TimeBounds::allows(Time early, Time late) {
  const Mark before = mark();
  const bool fits = require(early, late);
  undo(before);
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

TimeBounds::Mark TimeBounds::mark() { return {facts_.size(), changes_.size()}; }

void TimeBounds::undo(Mark mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back()) {
    variables_[changes_.back().first].value = changes_.back().second;
  }
  for (; facts_.size() > mark.facts; facts_.pop_back()) {
    for (const Term& term : facts_.back().terms | std::views::reverse) {
      if (term.variable != none) variables_[term.variable].first_use = term.next_use;
    }
  }
}

Duration TimeBounds::value_of(const Term& term) const {
  if (term.variable == none || variables_[term.variable].value == bottomless) return bottomless;
  return variables_[term.variable].value + term.offset;
}

Duration TimeBounds::bound_by(std::uint32_t fact) {
  ++effort_;
  const auto& [id, terms] = facts_[fact];
  const Duration bound = std::max(value_of(terms[0]), value_of(terms[1]));
  return variables_[id].is_whole_ms && bound != bottomless ? std::chrono::floor<Millis>(bound) : bound;
}

// Bellman and Ford's method, with the list of changes as its queue.
bool TimeBounds::spread_from(std::uint32_t fact) {
  ++spread_;
  fallen_.clear();
  falls_ = 0;
  std::size_t next = changes_.size();
  if (!apply(fact)) return false;
  const VariableId first = facts_[fact].bounded;
  const Duration before_lap = variables_[first].value;
  bool has_lapped = false;
  for (; next < changes_.size(); ++next) {
    for (std::uint32_t use = variables_[changes_[next].first].first_use; use != none;) {
      if (!apply(use / 2)) return false;
      use = facts_[use / 2].terms[use % 2].next_use;
    }
    // Most conflicts are on a short cycle through the new fact, and show there before the whole run has moved.
    if (variables_[first].value < before_lap && !std::exchange(has_lapped, true) && !skip_laps(causes_of(first))) {
      return false;
    }
    if (falls_ > 2 * fallen_.size() && !skip_laps(fallen_)) return false;
  }
  return true;
}

bool TimeBounds::apply(std::uint32_t fact) {
  const VariableId id = facts_[fact].bounded;
  Variable& variable = variables_[id];
  const Duration bound = bound_by(fact);
  if (bound >= variable.value) return true;
  changes_.emplace_back(id, std::exchange(variable.value, bound));
  if (std::exchange(variable.spread, spread_) != spread_) {
    fallen_.push_back(id);
    variable.is_sinking = false;
  }
  ++falls_;
  variable.reason = fact;
  return variable.value >= variable.floor;
}

// It, and the others of this spread whose falls led to its own.
std::vector<TimeBounds::VariableId> TimeBounds::causes_of(VariableId id) {
  std::vector<VariableId> causes{id};
  variables_[id].is_sinking = true;
  for (std::size_t next = 0; next < causes.size(); ++next) {
    for (const Term& term : facts_[variables_[causes[next]].reason].terms) {
      if (term.variable == none || variables_[term.variable].spread != spread_) continue;
      if (!std::exchange(variables_[term.variable].is_sinking, true)) causes.push_back(term.variable);
    }
  }
  return causes;
}

// Variables that keep falling are on cycles, and would creep down by as little as a nanosecond a lap. A cycle among
// their reasons loses time on every lap, unless rounding makes up for it; so a variable of whole milliseconds stays
// where it is until it is seen to be still falling.
bool TimeBounds::skip_laps(const std::vector<VariableId>& among) {
  falls_ = 0;
  std::vector<VariableId> sinking;
  for (const VariableId id : among) {
    variables_[id].is_sinking = !variables_[id].is_whole_ms;
    if (variables_[id].is_sinking) sinking.push_back(id);
  }
  for (std::optional<std::size_t> settled; settled != sinking.size();) {
    if (!sink(sinking)) return false;
    settled = sinking.size();
    for (const VariableId id : among) {
      Variable& variable = variables_[id];
      if (variable.is_sinking || bound_by(variable.reason) >= variable.value) continue;
      variable.is_sinking = true;
      sinking.push_back(id);
    }
  }
  for (const VariableId id : sinking) variables_[id].is_sinking = false;
  return true;
}

// They end no higher than the other variables hold them up, which is found from below.
bool TimeBounds::sink(const std::vector<VariableId>& sinking) {
  for (const VariableId id : sinking) changes_.emplace_back(id, std::exchange(variables_[id].value, bottomless));
  // Earliest first, since most bounds come from earlier points.
  std::priority_queue queue(std::greater<VariableId>(), sinking);
  while (!queue.empty()) {
    Variable& variable = variables_[queue.top()];
    queue.pop();
    const Duration bound = bound_by(variable.reason);
    if (bound <= variable.value) continue;
    variable.value = bound;
    for (std::uint32_t use = variable.first_use; use != none; use = facts_[use / 2].terms[use % 2].next_use) {
      const VariableId id = facts_[use / 2].bounded;
      const Variable& user = variables_[id];
      if (user.spread == spread_ && user.is_sinking && user.reason == use / 2) queue.push(id);
    }
  }
  return std::ranges::all_of(sinking, [this](VariableId id) {
    return variables_[id].value != bottomless && variables_[id].value >= variables_[id].floor;
  });
}

}  // namespace loopsim::explore
