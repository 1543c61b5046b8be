#include "sim/explore/time_bounds.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace loopsim::explore {
namespace {

using Millis = std::chrono::milliseconds;

constexpr Duration under_a_ms = Millis(1) - Duration(1);
// These keep sums in range. The clock stops a run before either.
constexpr Duration longest_span = std::chrono::years(101);
constexpr Duration latest_time = std::chrono::years(150);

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
  const PointId point = add_point(earliest(earliest_time));
  follow(point, latest_time);
  keep_after(point, earliest_time);
  return point;
}

PointId TimeBounds::later_of(Time one, Time other) {
  const PointId point = add_point(std::max(earliest(one), earliest(other)));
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
  return spread_from(add_fact({latest(early.point), {{{latest(late.point), late.offset - early.offset}}}}));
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
  return term.variable == none ? Duration::min() : variables_[term.variable].value + term.offset;
}

Duration TimeBounds::rounded(VariableId variable, Duration value) const {
  return variables_[variable].is_whole_ms ? std::chrono::floor<Millis>(value) : value;
}

// Bellman and Ford's method, with the list of changes as its queue.
bool TimeBounds::spread_from(std::uint32_t fact) {
  ++spread_;
  std::size_t next = changes_.size();
  if (!apply(fact)) return false;
  for (; next < changes_.size(); ++next) {
    for (std::uint32_t use = variables_[changes_[next].first].first_use; use != none;) {
      if (!apply(use / 2)) return false;
      use = facts_[use / 2].terms[use % 2].next_use;
    }
  }
  return true;
}

bool TimeBounds::apply(std::uint32_t fact) {
  ++effort_;
  const auto& [id, terms] = facts_[fact];
  Variable& variable = variables_[id];
  const Duration bound = rounded(id, std::max(value_of(terms[0]), value_of(terms[1])));
  if (bound >= variable.value) return true;
  changes_.emplace_back(id, std::exchange(variable.value, bound));
  variable.falls = std::exchange(variable.spread, spread_) == spread_ ? variable.falls + 1 : 1;
  variable.reason = fact;
  if (variable.falls > 1 && std::has_single_bit(variable.falls)) {
    const std::optional<Duration> skipped = skip_laps(id);
    if (!skipped) return false;
    variable.value -= *skipped;
  }
  return variable.value >= variable.floor;
}

// A variable that falls because it fell is on a cycle, and would creep down lap by lap until the other term of some
// fact takes over. Gives how far that is, or nothing if it is for ever.
std::optional<Duration> TimeBounds::skip_laps(VariableId start) {
  struct Step {
    const Fact* fact;
    std::size_t term;
  };
  std::vector<Step> cycle;
  VariableId at = start;
  // Brent's test finds out when the walk has run into some other cycle.
  VariableId waypoint = none;
  do {
    if (variables_[at].spread != spread_ || at == waypoint) return Duration{};
    if (std::has_single_bit(cycle.size())) waypoint = at;
    if (variables_[at].is_whole_ms && !variables_[start].is_whole_ms) return Duration{};
    const Fact& fact = facts_[variables_[at].reason];
    cycle.push_back({&fact, value_of(fact.terms[0]) < value_of(fact.terms[1]) ? 1U : 0U});
    at = fact.terms[cycle.back().term].variable;
    ++effort_;
  } while (at != start);

  Duration value = variables_[start].value;
  std::optional<Duration> room;
  for (const auto& [fact, term] : cycle | std::views::reverse) {
    value += fact->terms[term].offset;
    if (const Term& other = fact->terms[1 - term]; other.variable != none) {
      room = std::min(room.value_or(Duration::max()), value - value_of(other));
    }
    value = rounded(fact->bounded, value);
  }
  if (value >= variables_[start].value) return Duration{};
  return room.transform([&](Duration far) { return rounded(start, std::max(far, {})); });
}

}  // namespace loopsim::explore
