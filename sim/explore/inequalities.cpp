#include "sim/explore/inequalities.h"

#include <algorithm>
#include <queue>
#include <ranges>
#include <utility>

namespace loopsim::explore {
namespace {

constexpr Duration bottomless = Duration::min();

}  // namespace

void Inequalities::add_variable(Duration value, Duration floor, bool is_whole_ms) {
  variables_.push_back({value, floor, is_whole_ms});
}

std::uint32_t Inequalities::record(const Fact& fact) {
  const auto index = static_cast<std::uint32_t>(facts_.size());
  for (std::uint32_t use = 2 * index; Term& term : facts_.emplace_back(fact).terms) {
    if (term.variable == none) continue;
    Variable& read = variables_[term.variable];
    if (read.newest_use == none) read.oldest_use = use;
    term.next_use = std::exchange(read.newest_use, use++);
  }
  return index;
}

bool Inequalities::add(const Fact& fact) { return spread_from(record(fact), /*stays_nearby=*/false) == true; }

std::optional<bool> Inequalities::fits_nearby(const Fact& fact) {
  const Mark before = mark();
  const std::optional<bool> fits = spread_from(record(fact), /*stays_nearby=*/true);
  undo(before);
  return fits;
}

void Inequalities::undo(Mark mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back()) {
    variables_[changes_.back().first].value = changes_.back().second;
  }
  forget_facts(mark);
}

// Where many have been pushed down by a hair, the next fact would do so again. So they are given room for many.
void Inequalities::keep_values(Mark mark) {
  constexpr std::size_t many = 64;
  constexpr int tries = 8;
  constexpr Duration hair = std::chrono::microseconds(10);
  constexpr Duration most_room = std::chrono::microseconds(250);
  forget_facts(mark);
  const auto is_nudged = [&](const auto& change) {
    return change.second != bottomless && change.second - value(change.first) < hair;
  };
  const auto nudges =
      changes_ | std::views::drop(mark.changes) | std::views::filter(is_nudged) | std::ranges::to<std::vector>();
  if (nudges.size() < many) return;
  for (const auto& nudge : nudges | std::views::filter(is_nudged) | std::views::take(tries)) {
    const auto [id, old_value] = nudge;
    const Duration room = std::min((old_value - value(id)) * std::ssize(nudges), most_room);
    const Mark before = this->mark();
    add({id, {{{0, value(id) - room - value(0)}}}}) ? forget_facts(before) : undo(before);
  }
}

void Inequalities::forget_facts(Mark mark) {
  for (; facts_.size() > mark.facts; facts_.pop_back()) {
    for (const Term& term : facts_.back().terms | std::views::reverse) {
      if (term.variable != none) variables_[term.variable].newest_use = term.next_use;
    }
  }
}

Duration Inequalities::value_of(const Term& term) const {
  if (term.variable == none || variables_[term.variable].value == bottomless) return bottomless;
  return variables_[term.variable].value + term.offset;
}

Duration Inequalities::bound_by(std::uint32_t fact) {
  ++effort_;
  const auto& [id, terms] = facts_[fact];
  const Duration bound = std::max(value_of(terms[0]), value_of(terms[1]));
  return variables_[id].is_whole_ms && bound != bottomless ? std::chrono::floor<std::chrono::milliseconds>(bound)
                                                           : bound;
}

bool Inequalities::catch_up(const Inequalities& other, Mark since) {
  for (const Variable& added : other.variables_ | std::views::drop(size())) {
    add_variable(added.value, added.floor, added.is_whole_ms);
  }
  return std::ranges::all_of(other.facts_ | std::views::drop(since.facts),
                             [this](const Fact& fact) { return add(fact); });
}

// Those within reach, and the oldest, which ties it to the variable that it was added with.
bool Inequalities::all_uses(VariableId id, const auto& holds) {
  std::uint32_t use = variables_[id].newest_use;
  for (; use != none && use / 2 >= first_in_reach_; use = facts_[use / 2].terms[use % 2].next_use) {
    if (!holds(use / 2)) return false;
  }
  has_left_facts_ |= use != none && use != variables_[id].oldest_use;
  return use == none || holds(variables_[id].oldest_use / 2);
}

// Most conflicts are among the newest facts, and show there before the whole run has moved.
std::optional<bool> Inequalities::spread_from(std::uint32_t fact, bool stays_nearby) {
  constexpr std::size_t nearby = 128;
  constexpr std::size_t growth = 16;
  ++spread_;
  fallen_.clear();
  const std::size_t start = changes_.size();
  if (!apply(fact)) return false;
  for (std::size_t reach = nearby;; reach *= growth) {
    first_in_reach_ = facts_.size() - std::min(reach, facts_.size());
    has_left_facts_ = false;
    if (!spread_changes(start, facts_[fact].bounded)) return false;
    if (!has_left_facts_) return true;
    if (stays_nearby) return std::nullopt;
  }
}

// Bellman and Ford's method, with the list of changes as its queue.
bool Inequalities::spread_changes(std::size_t next, VariableId first) {
  falls_ = 0;
  const Duration before_lap = variables_[first].value;
  bool has_lapped = false;
  for (; next < changes_.size(); ++next) {
    if (!all_uses(changes_[next].first, [this](std::uint32_t fact) { return apply(fact); })) return false;
    // A conflict is likeliest on a short cycle through the new fact.
    if (variables_[first].value < before_lap && !std::exchange(has_lapped, true) && !skip_laps(causes_of(first))) {
      return false;
    }
    if (falls_ > 2 * fallen_.size() && !skip_laps(fallen_)) return false;
  }
  return true;
}

bool Inequalities::apply(std::uint32_t fact) {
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
std::vector<Inequalities::VariableId> Inequalities::causes_of(VariableId id) {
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
bool Inequalities::skip_laps(const std::vector<VariableId>& among) {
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
bool Inequalities::sink(const std::vector<VariableId>& sinking) {
  for (const VariableId id : sinking) changes_.emplace_back(id, std::exchange(variables_[id].value, bottomless));
  // Earliest first, since most bounds come from earlier points.
  std::priority_queue queue(std::greater<VariableId>(), sinking);
  while (!queue.empty()) {
    const VariableId risen = queue.top();
    Variable& variable = variables_[risen];
    queue.pop();
    const Duration bound = bound_by(variable.reason);
    if (bound <= variable.value) continue;
    variable.value = bound;
    all_uses(risen, [&](std::uint32_t fact) {
      const Variable& user = variables_[facts_[fact].bounded];
      if (user.spread == spread_ && user.is_sinking && user.reason == fact) queue.push(facts_[fact].bounded);
      return true;
    });
  }
  return std::ranges::all_of(sinking, [this](VariableId id) {
    return variables_[id].value != bottomless && variables_[id].value >= variables_[id].floor;
  });
}

}  // namespace loopsim::explore
