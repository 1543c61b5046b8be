#include "sim/explore/window_search.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "sim/explore/clock_numbers.h"

namespace loopsim::explore {
namespace {

// With more, a jump that changes their number, as by ending a loop, is not tried together with others.
constexpr std::uint32_t most_sights_combined = 16;
// A program that tells more of a fine clock's values apart may tell them all apart.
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

}  // namespace

bool WindowSearch::cover(const Exaggeration& all) {
  for (to_hold_.emplace_back(); !to_hold_.empty() && is_covered_; to_hold_.pop_front()) {
    held_ = to_hold_.front();
    std::optional<Trial> usual = watch({});
    if (!usual) break;
    usual_ = std::move(*usual);
    if (usual_.outcome.was_cut_off() && !is_set(held_.front())) {
      runner_.fall_short("a run that watched how the program uses the clock was cut off: " + usual_.outcome.message);
      break;
    }
    // Watching takes stack, and shows in the code that V8's errors quote.
    if (usual_.sightings.count < all.end && !is_set(held_.front())) {
      runner_.fall_short("the program ran differently when its use of the clock was watched");
      break;
    }
    add_outcomes(seen_, usual_);
    const bool is_new = add_outcomes(covered_, usual_) || schedule_.leans.empty();
    if (is_new || usual_.sightings.count <= most_sights_combined) narrow(all.first, usual_.sightings.count, all.step);
  }
  return is_covered_;
}

std::optional<Trial> WindowSearch::watch(Exaggeration exaggeration) {
  exaggeration.held = held_;
  exaggeration.watches_decisions = true;
  return is_covered_ ? runner_.run(schedule_, exaggeration) : std::nullopt;
}

// Equal jumps would cancel where the program compares one span of time with another.
bool WindowSearch::changes_decisions(Exaggeration exaggeration) {
  using enum Exaggeration::Slope;
  const Duration step = exaggeration.step;
  const bool is_amid_loop =
      exaggeration.first >= most_sights_combined && exaggeration.end + most_sights_combined <= usual_.sightings.count;
  return std::ranges::any_of(std::array{rising, falling, level}, [&](Exaggeration::Slope slope) {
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
  const bool is_fine = (before.has_fine_times || after.has_fine_times) && !usual_.sightings.has_working_rounds;
  const Duration unit = from_ms(!is_fine ? 1 : runner_.subject().profile.is_browser() ? 0.1 : 0.001);
  const Duration half = (far.jump - near.jump) / unit / 2 * unit;
  if (half == Duration{}) {
    // If only the sides have changed, two values may have been equal on the way.
    if (is_fine && (before.outcomes == after.outcomes || ++edges_of_sight_ > most_edges_of_a_sight)) {
      is_covered_ = false;
    }
    return cross(sight, near, far);
  }
  // The rounds of a loop tend to have the same thresholds.
  const auto likely = std::ranges::find_if(last_edge_, [&](Duration jump) {
    return jump > std::min(near.jump, far.jump) && jump < std::max(near.jump, far.jump) && jump % unit == Duration{};
  });
  const std::optional<Sample> middle = sample(sight, likely != last_edge_.end() ? *likely : near.jump + half);
  if (!middle) return;
  halve(sight, near, *middle);
  halve(sight, *middle, far);
}

void WindowSearch::cross(std::uint32_t sight, const Sample& near, const Sample& far) {
  last_edge_ = {near.jump, far.jump};
  if (near.trial.sightings.count != far.trial.sightings.count && end_alike(near.trial, far.trial)) ++idle_edges_;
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
  return idle_edges_ >= rounds_tried && more - fewer >= rounds_tried && end_alike(one, other);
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
