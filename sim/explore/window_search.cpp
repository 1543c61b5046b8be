#include "sim/explore/window_search.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "sim/core/text.h"
#include "sim/explore/clock_numbers.h"

namespace loopsim::explore {
namespace {

// With more, a jump that changes their number, as by ending a loop, is not tried together with others.
constexpr std::uint32_t most_sights_combined = 16;
// Besides one for each millisecond. A program that tells more of a fine clock's values apart may tell them all apart.
constexpr int most_edges_of_a_sight = 64;
constexpr std::uint32_t fewest_sights_together = 3;
// Of a loop that runs until a time, such as an animation. So many stand for the rest.
constexpr std::uint32_t rounds_tried = 8;

bool is_set(const Jump& jump) { return jump.by != Duration{}; }

/// Says whether any of them is new.
bool add_outcomes(WindowSearch::Outcomes& known, const Trial& trial) {
  const WindowSearch::Outcomes before = known;
  std::ranges::transform(known, trial.decisions.seen, known.begin(), std::bit_or{});
  return known != before;
}

bool end_alike(const Trial& one, const Trial& other) {
  return one.decisions.seen == other.decisions.seen && shape_of(one.out) == shape_of(other.out) &&
         one.outcome.exit_code == other.outcome.exit_code;
}

bool repeats(const Trial& watched, const Order& order) {
  const auto are_alike = [](std::string_view line, std::string_view usual) {
    return line.contains("__steps") || shape_of(line) == shape_of(usual);
  };
  return watched.outcome.exit_code == order.outcome.exit_code &&
         std::ranges::equal(lines_of(watched.out), lines_of(order.out), are_alike);
}

}  // namespace

bool WindowSearch::search(Runner& runner, const Order& order, const Exaggeration& all, Knowledge& known,
                          const Found& found) {
  for (const Outcomes covered = known.covered;; known.covered = covered) {
    WindowSearch attempt(runner, order, known, found);
    attempt.cover(all);
    if (!attempt.has_new_hints_) return attempt.is_covered_;
  }
}

void WindowSearch::cover(const Exaggeration& all) {
  for (to_hold_.emplace_back(); !to_hold_.empty(); to_hold_.pop_front()) {
    held_ = to_hold_.front();
    std::optional<Trial> usual = watch({});
    if (!usual) break;
    usual_ = std::move(*usual);
    if (usual_.outcome.was_cut_off() && !is_set(held_.front())) {
      runner_.fall_short("a run that watched how the program uses the clock was cut off: " + usual_.outcome.message);
      break;
    }
    // Watching takes stack, and shows in the code that V8's errors quote.
    if (!is_set(held_.front()) && (usual_.sightings.count < all.end || !repeats(usual_, order_))) {
      runner_.fall_short("the program ran differently when its use of the clock was watched");
      break;
    }
    add_outcomes(seen_, usual_);
    const bool is_new = add_outcomes(known_.covered, usual_) || order_.schedule.leans.empty();
    if (is_new || usual_.sightings.count <= most_sights_combined) narrow(all.first, usual_.sightings.count, all.step);
  }
}

void WindowSearch::fall_short(std::string why) {
  is_covered_ = false;
  runner_.fall_short(std::move(why));
}

void WindowSearch::learn_hints(const Decisions& decisions) {
  const Decisions::Operands& first = operands_.try_emplace(decisions.hash(), decisions.operands).first->second;
  for (std::size_t place = 0; place < Decisions::places; ++place) {
    const auto [left, right] = decisions.operands[place];
    if (left == first[place][0] || right == first[place][1]) continue;
    std::uint32_t& word = known_.hints.varying[place / 32];
    const std::uint32_t bit = 1U << place % 32;
    has_new_hints_ |= (word & bit) == 0;
    word |= bit;
  }
}

std::optional<Trial> WindowSearch::watch(Exaggeration exaggeration) {
  exaggeration.held = held_;
  exaggeration.watches_decisions = true;
  exaggeration.hints = known_.hints;
  std::optional<Trial> trial =
      is_covered_ && !has_new_hints_ ? runner_.run(order_.schedule, exaggeration) : std::nullopt;
  if (!trial) return trial;
  if (trial->decisions.is_too_much != 0) {
    fall_short("the program reads the clock, and gives built-ins too much data to tell whether a time is in it");
  }
  learn_hints(trial->decisions);
  return trial;
}

// Equal jumps would cancel where the program compares one span of time with another.
bool WindowSearch::changes_decisions(Exaggeration exaggeration) {
  using enum Exaggeration::Slope;
  const Duration step = exaggeration.step;
  const bool is_amid_loop =
      exaggeration.first >= most_sights_combined && exaggeration.end + most_sights_combined <= usual_.sightings.count;
  return std::ranges::any_of(std::array{uneven, mirrored, level}, [&](Exaggeration::Slope slope) {
    exaggeration.slope = slope;
    exaggeration.step = slope == level ? -step : step;
    const std::optional<Trial> trial = watch(exaggeration);
    return trial && trial->decisions.hash() != usual_.decisions.hash() &&
           !(is_amid_loop && differ_only_in_rounds(usual_, *trial));
  });
}

void WindowSearch::narrow(std::uint32_t first, std::uint32_t end, Duration step) {
  if (first >= end || (end - first >= fewest_sights_together && !changes_decisions({first, end, step}))) return;
  if (end - first > 1) {
    const std::uint32_t middle = first + (end - first) / 2;
    narrow(first, middle, step);
    return narrow(middle, end, step);
  }
  if (std::ranges::any_of(held_, [&](const Jump& jump) { return is_set(jump) && jump.sight == first; })) return;
  edges_of_sight_ = 0;
  most_edges_ = most_edges_of_a_sight + 2 * (step / from_ms(1));
  for (const Duration most : {step, -step}) {
    if (const std::optional<Sample> far = sample(first, most)) halve(first, {{}, usual_}, *far);
  }
}

std::optional<WindowSearch::Sample> WindowSearch::sample(std::uint32_t sight, Duration jump) {
  return watch({sight, sight + 1, jump}).transform([&](Trial&& trial) { return Sample{jump, std::move(trial)}; });
}

void WindowSearch::halve(std::uint32_t sight, const Sample& near, const Sample& far) {
  const Decisions& before = near.trial.decisions;
  const Decisions& after = far.trial.decisions;
  if (knows_way(before.hash(), after.hash()) || differ_only_in_rounds(near.trial, far.trial)) return;
  // The rounds of a wait differ with every microsecond, which is as near as a lean goes.
  const bool may_be_rounds = near.trial.sightings.rounds != far.trial.sightings.rounds && before.seen == after.seen &&
                             before.rare == after.rare;
  const bool is_fine = (before.has_fine_times || after.has_fine_times) && !may_be_rounds;
  const Duration unit = from_ms(!is_fine ? 1 : runner_.subject().profile.is_browser() ? 0.1 : 0.001);
  const Duration half = (far.jump - near.jump) / unit / 2 * unit;
  if (half == Duration{}) {
    // If only the sides have changed, two values may have been equal on the way.
    if (is_fine && (before.outcomes == after.outcomes || ++edges_of_sight_ > most_edges_)) {
      fall_short(
          "the program looks for exact values of a fine clock, or passes them to a built-in that may, and they cannot "
          "all be tried");
    }
    return cross(sight, near, far);
  }
  // The rounds of a loop tend to have the same thresholds, and a rounded time has one in each millisecond.
  const auto [low, high] = std::minmax(near.jump, far.jump);
  const auto is_between = [&](Duration jump) { return jump > low && jump < high && jump % unit == Duration{}; };
  const auto in_this_ms = [&](Duration jump) {
    return jump + std::chrono::ceil<std::chrono::milliseconds>(low + unit - jump);
  };
  const std::array guesses{last_edge_[0], last_edge_[1], in_this_ms(last_edge_[0]), in_this_ms(last_edge_[1])};
  const auto likely = std::span(guesses).first(high - low <= from_ms(1) ? 4 : 2);
  const auto guess = std::ranges::find_if(likely, is_between);
  const std::optional<Sample> middle = sample(sight, guess != likely.end() ? *guess : near.jump + half);
  if (!middle) return;
  halve(sight, near, *middle);
  halve(sight, *middle, far);
}

void WindowSearch::cross(std::uint32_t sight, const Sample& near, const Sample& far) {
  last_edge_ = {near.jump, far.jump};
  const Sightings& before = near.trial.sightings;
  const Sightings& after = far.trial.sightings;
  if ((before.count != after.count || before.rounds != after.rounds) && end_alike(near.trial, far.trial)) ++idle_edges_;
  auto jumps = held_ | std::views::filter(is_set) | std::ranges::to<std::vector>();
  jumps.push_back({sight, far.jump});
  if (found_(usual_, far.trial, jumps)) edges_.emplace(near.trial.decisions.hash(), far.trial.decisions.hash());
  if (!add_outcomes(seen_, far.trial) || jumps.size() > held_.size()) return;
  const auto [fewer, more] = std::minmax(usual_.sightings.count, far.trial.sightings.count);
  const bool is_short = more <= most_sights_combined && !usual_.sightings.has_working_rounds;
  if (is_short || fewer == more) std::ranges::copy(jumps, to_hold_.emplace_back().begin());
}

bool WindowSearch::differ_only_in_rounds(const Trial& one, const Trial& other) const {
  const auto [fewer, more] = std::minmax(one.sightings.count, other.sightings.count);
  const bool are_far_apart = more - fewer >= rounds_tried || one.sightings.rounds != other.sightings.rounds;
  return idle_edges_ >= rounds_tried && are_far_apart && end_alike(one, other) &&
         one.decisions.rare == other.decisions.rare;
}

// Many sights add to one total, and so go through the same decisions.
bool WindowSearch::knows_way(std::uint64_t from, std::uint64_t to) const {
  std::set reached{from};
  for (std::vector open{from}; !open.empty() && !reached.contains(to);) {
    const auto [first, end] = edges_.equal_range(open.back());
    open.pop_back();
    for (const std::uint64_t next : std::ranges::subrange(first, end) | std::views::values) {
      if (reached.insert(next).second) open.push_back(next);
    }
  }
  return reached.contains(to);
}

}  // namespace loopsim::explore
