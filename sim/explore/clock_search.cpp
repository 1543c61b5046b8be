#include "sim/explore/clock_search.h"

#include <algorithm>
#include <ranges>

namespace loopsim::explore {
namespace {

constexpr std::size_t most_new_orders = 16;
constexpr int most_sights_leaned_on = 400;
constexpr std::int64_t most_jumps_of_an_order = 48;
constexpr Duration finest_shift = from_ms(0.1);

constexpr std::string_view too_many_ways = "the output depends on the clock's readings in more ways than were tried";

Order order_of(const Trial& trial, Duration distance) {
  return {trial.outcome, trial.out, trial.err, trial.schedule, distance, trial.moves_end};
}

/// Leans that show what those jumps do, with all the times moved by `phase`.
Schedule with_jumps(const Schedule& base, std::span<const Jump> jumps, Duration phase) {
  std::map<std::uint32_t, Duration> steps;
  if (phase != Duration{}) steps[0] = phase;
  for (Duration last{}; const auto [sight, shift] : base.leans) steps[sight] += shift - std::exchange(last, shift);
  for (const auto [sight, by] : jumps) steps[sight] += by;
  Schedule schedule{.seed = base.seed, .jitter = base.jitter};
  for (Duration shift{}; const auto [sight, by] : steps) {
    schedule.leans.push_back({sight, std::chrono::round<std::chrono::microseconds>(shift += by)});
  }
  return schedule;
}

}  // namespace

Exaggeration ClockSearch::Lead::widest() const {
  const Duration range = sightings.most_late + sightings.most_early + sightings.last - least_last;
  const std::vector<Lean>& leans = order.schedule.leans;
  return {leans.empty() ? 0 : leans.back().sight + 1, sightings.count,
          std::chrono::ceil<std::chrono::milliseconds>(range + from_ms(1))};
}

Schedule ClockSearch::Family::at(Duration shift) const {
  const auto by = std::chrono::round<std::chrono::microseconds>(shift);
  Schedule schedule{.seed = base.seed, .jitter = base.jitter, .leans = base.leans};
  if (is_opposed) schedule.leans.push_back({0, -by});
  schedule.leans.push_back({sight, base.leans.empty() ? by : base.leans.back().shift + by});
  return schedule;
}

void ClockSearch::note(const Trial& trial, Duration distance) {
  const Sightings& seen = trial.sightings;
  if (!seen.were_read || seen.count == 0) return;
  const Lead offered{order_of(trial, distance), seen, trial.forks_found, seen.last};
  Lead& lead = first_leads_.try_emplace({key_of(offered.order), seen.count}, offered).first->second;
  Sightings& widest = lead.sightings;
  widest.most_late = std::max(widest.most_late, seen.most_late);
  widest.most_early = std::max(widest.most_early, seen.most_early);
  widest.last = std::max(widest.last, seen.last);
  lead.least_last = std::min(lead.least_last, seen.last);
}

void ClockSearch::extend(Exploration& found) {
  if (first_leads_.empty()) return;
  usual_orders_ = &found.orders;
  for (const Order& order : found.orders) {
    numbers_.add_usual(order.out);
    usual_keys_.insert(key_of(order));
  }
  for (const Lead& lead : first_leads_ | std::views::values) follow(lead);
  follow_new_leads();
  if (!options_.stops_at_second_order) {
    for (const Lead& lead : first_leads_ | std::views::values) find_windows(lead);
    for (; !runner_.has_stopped(); follow_new_leads()) {
      const auto next = std::ranges::find(new_leads_, false, &Lead::has_no_more_windows);
      if (next == new_leads_.end()) break;
      next->has_no_more_windows = true;
      find_windows(Lead(*next));
    }
  }
  found.other_numbers = std::move(other_numbers_);
  for (Lead& lead : new_leads_) found.orders.push_back(std::move(lead.order));
}

void ClockSearch::follow(const Lead& lead) {
  const Exaggeration all = lead.widest();
  for (const Duration step : {all.step, -all.step}) narrow(lead, {all.first, all.end, step});
}

void ClockSearch::follow_new_leads() {
  while (!runner_.has_stopped()) {
    const auto next = std::ranges::find(new_leads_, false, &Lead::is_done);
    if (next == new_leads_.end()) break;
    next->is_done = true;
    follow(Lead(*next));
  }
}

void ClockSearch::find_windows(const Lead& lead) {
  if (has_left_windows_) return;
  // The library's code is not watched, and a long jump may have passed over the values that it looks for.
  const Exaggeration all = lead.widest();
  const Duration stall = lead.order.schedule.jitter;
  if (stall > Duration{} && !lead.sightings.has_working_rounds) narrow(lead, {all.first, all.end, stall});

  if (!other_numbers_) try_whole_milliseconds(lead);

  std::set<std::uint64_t> raced;
  const auto take = [&](const Trial& usual, const Trial& changed, std::span<const Jump> jumps) {
    const bool races_anew = changed.forks_found != usual.forks_found && raced.insert(changed.decisions.hash()).second;
    if (races_anew || !is_known(key_of(order_of(changed, {})))) lean_to(lead, changed, jumps);
    return is_known(key_of(order_of(changed, {})));
  };
  windows_.hints.prints_times = other_numbers_ ? 1 : 0;
  has_left_windows_ = !WindowSearch::search(runner_, lead.order, all, windows_, take);
}

// The library's own use of the clock is not watched. Where it is cheap, no guess about that is needed.
void ClockSearch::try_whole_milliseconds(const Lead& lead) {
  const Exaggeration all = lead.widest();
  const auto latest =
      std::chrono::ceil<std::chrono::milliseconds>(lead.sightings.most_late + lead.sightings.most_early);
  const auto earliest = std::chrono::ceil<std::chrono::milliseconds>(lead.sightings.most_early + from_ms(1));
  const std::int64_t runs = (latest + earliest).count() * (all.end - std::min(all.first, all.end));
  if (runs > std::min(most_jumps_of_an_order, jumps_left_) || lead.order.outcome.effort > effort_per_schedule) return;
  jumps_left_ -= runs;
  for (std::uint32_t sight = all.first; sight < all.end; ++sight) {
    for (Duration by = -earliest; by <= latest; by += from_ms(1)) {
      if (by == Duration{}) continue;
      const std::optional<Trial> trial = runner_.run(lead.order.schedule, {sight, sight + 1, by});
      if (trial && !is_known(key_of(order_of(*trial, {})))) lean_to(lead, *trial, std::array{Jump{sight, by}});
    }
  }
}

// If that is not enough, the sights before are made to give way.
void ClockSearch::lean_to(const Lead& lead, const Trial& watched, std::span<const Jump> jumps) {
  const Schedule& base = lead.order.schedule;
  const Duration away = jumps.back().by < Duration{} ? from_ms(0.25) : from_ms(-0.25);
  for (const int quarters : {0, 1, -1, 2, -2, 3, -3}) {
    orders_under(with_jumps(base, jumps, quarters * away));
    if (!base.leans.empty() || is_known(key_of(order_of(watched, {})))) return;
  }
}

bool ClockSearch::is_known(const Key& key) const {
  return usual_keys_.contains(key) ||
         std::ranges::contains(new_leads_, key, [this](const Lead& lead) { return key_of(lead.order); });
}

ClockSearch::Key ClockSearch::key_of(const Order& order) const {
  return {order.outcome.ending, order.outcome.exit_code, numbers_.mask(order.out)};
}

ClockSearch::Keys ClockSearch::novel_keys(const std::vector<Order>& orders) const {
  Keys keys;
  for (const Order& order : orders) {
    if (Key key = key_of(order); !usual_keys_.contains(key)) keys.insert(std::move(key));
  }
  return keys;
}

// A race that opens or closes counts too: a timer's delay may have been worked out from the clock.
bool ClockSearch::minds(const Lead& lead, Exaggeration exaggeration) {
  const std::optional<Trial> trial = runner_.run(lead.order.schedule, exaggeration);
  if (!trial) return false;
  const bool prints_alike = key_of(order_of(*trial, {})) == key_of(lead.order);
  minds_numbers_ = !prints_alike && shape_of(trial->out) == shape_of(lead.order.out);
  return !prints_alike || !trial->fits || trial->forks_found != lead.forks;
}

void ClockSearch::narrow(const Lead& lead, Exaggeration exaggeration) {
  const auto [first, end, step] = std::tuple(exaggeration.first, exaggeration.end, exaggeration.step);
  if (first >= end || !minds(lead, exaggeration)) return;
  // To tell a printed time from a second order takes more runs than a quick look has.
  if (minds_numbers_ && options_.stops_at_second_order) return runner_.give_up(std::string(too_many_ways));
  if (end - first == 1) return lean_on(lead, exaggeration);
  const std::uint32_t middle = first + (end - first) / 2;
  narrow(lead, {first, middle, step});
  narrow(lead, {middle, end, step});
}

void ClockSearch::lean_on(const Lead& lead, Exaggeration at_one_sight) {
  if (++sights_leaned_on_ > most_sights_leaned_on) return runner_.give_up(std::string(too_many_ways));
  const Duration most = at_one_sight.step;
  Family family{lead.order.schedule, at_one_sight.first, false};
  if (minds_numbers_) {
    learn_numbers(family, most);
    if (!minds(lead, at_one_sight)) return;
    learn_rounded_times(lead, at_one_sight);
  }
  const std::size_t known = new_leads_.size();
  for (const bool is_opposed : {false, true}) {
    if (is_opposed && (family.sight == 0 || !family.base.leans.empty())) break;
    family.is_opposed = is_opposed;
    const std::size_t before = new_leads_.size();
    const std::vector<Order> at_most = orders_under(family.at(most));
    const Keys novel = novel_keys(at_most);
    const bool is_worth_halving =
        new_leads_.size() > before || (!is_opposed && !novel.empty() && !halved_.contains(novel));
    if (!is_worth_halving) continue;
    halved_.insert(novel);
    halve(family, {}, {lead.order}, most, at_most);
  }
  if (lead.sightings.has_spans) {
    runner_.fall_short(
        "the output may depend on the event loop's delay or utilization, which were only roughly varied");
  } else if (lead.sightings.has_working_rounds && new_leads_.size() > known) {
    runner_.fall_short("the output may depend on how much work fits in a time, which was only roughly varied");
  }
}

// Single runs are enough for that, and save searching the races again for each value.
void ClockSearch::learn_numbers(const Family& family, Duration most) {
  for (const double ms : {1.0, 2.0, 3.0, 4.0, std::abs(to_ms(most))}) {
    const Duration shift = from_ms(most < Duration{} ? -ms : ms);
    if (const std::optional<Trial> trial = runner_.run(family.at(shift))) keep(*trial, {});
  }
}

void ClockSearch::learn_rounded_times(const Lead& lead, Exaggeration at_one_sight) {
  for (const int seconds : {1, 2, 3}) {
    at_one_sight.step = std::chrono::seconds(seconds);
    const std::optional<Trial> trial = runner_.run(lead.order.schedule, at_one_sight);
    if (!trial || shape_of(trial->out) != shape_of(lead.order.out)) return;
    numbers_.add_far(trial->out);
  }
}

std::vector<Order> ClockSearch::orders_under(const Schedule& schedule) {
  std::vector<Order> orders;
  std::set<Key> seen;
  runner_.walk(schedule, [&](const Trial& trial, Duration distance) {
    keep(trial, distance);
    if (Order order = order_of(trial, distance); seen.insert(key_of(order)).second) orders.push_back(std::move(order));
  });
  return orders;
}

void ClockSearch::halve(const Family& family, Duration near, const std::vector<Order>& at_near, Duration far,
                        const std::vector<Order>& at_far) {
  if (runner_.has_stopped() || std::chrono::abs(far - near) <= finest_shift) return;
  if (novel_keys(at_near) == novel_keys(at_far)) return;
  const Duration middle = near + (far - near) / 2;
  const std::vector<Order> at_middle = orders_under(family.at(middle));
  halve(family, near, at_near, middle, at_middle);
  halve(family, middle, at_middle, far, at_far);
}

void ClockSearch::keep(const Trial& trial, Duration distance) {
  Lead lead{order_of(trial, distance), trial.sightings, trial.forks_found, trial.sightings.last};
  std::vector<Lean>& leans = lead.order.schedule.leans;
  std::erase_if(leans, [&](const Lean& lean) { return lean.sight >= trial.sightings.count; });
  if (leans.empty()) leans.push_back({});  // So that a replay pins its sights as this run did.
  for (Duration last{}; const Lean& lean : leans) {
    lead.order.distance += std::chrono::abs(lean.shift - std::exchange(last, lean.shift)) + finest_shift;
  }

  if (numbers_.add_varied(trial.out)) {
    usual_keys_ = *usual_orders_ | std::views::transform([this](const Order& order) { return key_of(order); }) |
                  std::ranges::to<std::set>();
    if (!other_numbers_) other_numbers_ = lead.order;
    for (Lead& earlier : std::exchange(new_leads_, {})) add(std::move(earlier));
  }
  add(std::move(lead));
  runner_.note_orders(usual_orders_->size() + new_leads_.size());
  if (new_leads_.size() >= most_new_orders) runner_.give_up(std::string(too_many_ways));
}

void ClockSearch::add(Lead lead) {
  const Key key = key_of(lead.order);
  if (usual_keys_.contains(key)) return;
  const auto known = std::ranges::find(new_leads_, key, [this](const Lead& other) { return key_of(other.order); });
  if (known == new_leads_.end()) return new_leads_.push_back(std::move(lead));
  lead.is_done = known->is_done;
  lead.has_no_more_windows = known->has_no_more_windows;
  known->order.moves_end = lead.order.moves_end = lead.order.moves_end && known->order.moves_end;
  if (lead.order.distance < known->order.distance) *known = std::move(lead);
}

}  // namespace loopsim::explore
