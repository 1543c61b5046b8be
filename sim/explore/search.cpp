#include "sim/explore/search.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "sim/explore/clock_search.h"
#include "sim/explore/runner.h"

namespace loopsim::explore {
namespace {

class Orders {
 public:
  void add(Trial& trial, Duration distance) {
    const auto [known, is_new] =
        places_.try_emplace({trial.outcome.ending, trial.outcome.exit_code, trial.out}, orders_.size());
    if (is_new) orders_.emplace_back();
    Order& order = orders_[known->second];
    const bool moves_end = trial.moves_end && (is_new || order.moves_end);
    if (is_new || distance < order.distance) {
      order = {trial.outcome, std::move(trial.out), std::move(trial.err), std::move(trial.schedule), distance};
    }
    order.moves_end = moves_end;
  }

  [[nodiscard]] std::size_t size() const { return orders_.size(); }

  std::vector<Order> release() {
    std::ranges::stable_sort(orders_, {}, &Order::distance);
    return std::move(orders_);
  }

 private:
  std::vector<Order> orders_;
  std::map<std::tuple<Ending, int, std::string>, std::size_t> places_;
};

// Where `World::until` can cut a run at many points, one of the others stands for them all.
void fold_cuts(Exploration& found) {
  const auto is_cut_elsewhere = [](const Order& order) { return order.moves_end; };
  const auto nearest = std::ranges::find_if(found.orders, is_cut_elsewhere);
  if (nearest == found.orders.end()) return;
  found.other_cut = *nearest;
  std::erase_if(found.orders, is_cut_elsewhere);
}

// A search has threads meet more often than `run` does, which can move their times by microseconds.
void put_first(Exploration& found, Trial plain) {
  const auto prints_alike = [&](const Order& order) {
    return order.out == plain.out && order.outcome.ending == plain.outcome.ending &&
           order.outcome.exit_code == plain.outcome.exit_code;
  };
  std::vector<Order>& orders = found.orders;
  if (plain.outcome.was_cut_off() || prints_alike(orders.front())) return;
  const bool is_listed = std::erase_if(orders, prints_alike) > 0;
  if (!is_listed && found.other_numbers && shape_of(plain.out) == shape_of(orders.front().out)) {
    orders.erase(orders.begin());
  }
  orders.insert(orders.begin(), {plain.outcome, std::move(plain.out), std::move(plain.err), plain.schedule});
}

Exploration search_with(Runner& runner, const SearchOptions& options) {
  ClockSearch clock_search(runner, options);
  Orders orders;
  bool has_threads = false;
  runner.walk(runner.subject().usual_schedule(), [&](Trial& trial, Duration distance) {
    has_threads |= trial.has_threads && trial.schedule.is_usual() && !trial.outcome.was_cut_off();
    clock_search.note(trial, distance);
    orders.add(trial, distance);
    runner.note_orders(orders.size());
  });
  Exploration found{orders.release()};
  if (!runner.has_stopped()) clock_search.extend(found);
  std::ranges::stable_sort(found.orders, {}, &Order::distance);
  if (runner.has_left_cuts()) fold_cuts(found);
  if (has_threads) put_first(found, runner.run_plainly());
  found.schedules = runner.schedules();
  found.shortfall = runner.shortfall();
  return found;
}

// A page's guess may hold in its default order and not in another, so each other answer has a search of its own.
// Together they have as large a budget as the first. Gives the shortfall.
std::string doubt_guesses(Exploration& found, const Runner& first, SearchOptions options) {
  const auto key_of = [&](const Order& order) {
    return std::tuple(order.outcome.ending, order.outcome.exit_code,
                      found.other_numbers ? shape_of(order.out) : order.out);
  };
  const auto listed = found.orders | std::views::transform(key_of) | std::ranges::to<std::set>();
  options.progress = {};
  Subject subject = first.subject();
  web::DoubtQueue doubts(first.doubts());
  while (const std::optional<web::Doubt> doubt = doubts.take()) {
    constexpr const char* out_of_budget =
        "the budget ran out before the page's guesses were checked in every order; raise --max-schedules";
    if (options.max_schedules == 0) return out_of_budget;
    subject.doubt = *doubt;
    Runner runner(subject, options);
    const Exploration other = search_with(runner, options);
    found.schedules += other.schedules;
    if (!std::ranges::all_of(other.orders, [&](const Order& order) { return listed.contains(key_of(order)); })) {
      return "in another order, " + doubt->question;
    }
    if (!other.is_complete()) {
      return runner.has_run_out() ? out_of_budget : other.shortfall;
    }
    options.max_schedules -= std::min(options.max_schedules, runner.budget_spent());
    doubts.add(*doubt, runner.doubts());
  }
  return {};
}

}  // namespace

std::vector<const Order*> Exploration::variants() const {
  std::vector<const Order*> all;
  if (other_numbers) all.push_back(&*other_numbers);
  if (other_cut) all.push_back(&*other_cut);
  return all;
}

std::string Exploration::what_varies() const {
  return std::string(other_numbers ? "the times that it prints" : "") + (other_numbers && other_cut ? " and " : "") +
         (other_cut ? "the point at which --until cuts it" : "");
}

std::string Exploration::caveat() const {
  if (!is_complete() || variants().empty()) return shortfall;
  return "the list holds apart from " + what_varies() + ", which can vary";
}

Exploration search(const Subject& subject, const SearchOptions& options) {
  Runner runner(subject, options);
  Exploration found = search_with(runner, options);
  if (found.is_complete() && !options.stops_at_second_order) found.shortfall = doubt_guesses(found, runner, options);
  return found;
}

Exploration sample(const Subject& subject, std::uint64_t samples) {
  Orders orders;
  for (std::uint64_t shuffle = 0; shuffle <= samples; ++shuffle) {
    Trial trial =
        shuffle == 0 ? try_plainly(subject) : try_schedule(subject, subject.usual_schedule(), {.shuffle = shuffle});
    const bool was_cut_off = trial.outcome.was_cut_off();
    orders.add(trial, Duration(trial.schedule.deviations.size()));
    if (was_cut_off) return {orders.release(), shuffle + 1, "a run was cut off"};
  }
  return {orders.release(), samples + 1, "only samples were taken"};
}

bool has_quick_race(const Subject& subject, const Outcome& plain) {
  constexpr std::uint64_t schedules = 12;
  if (!plain.may_have_raced || plain.was_cut_off() || plain.effort > effort_per_schedule * schedules / 3) return false;
  Subject hurried = subject;
  hurried.most_effort = 1'500'000;  // A run that takes more leaves no budget for a second.
  return search(hurried, {.max_schedules = schedules, .stops_at_second_order = true}).orders.size() > 1;
}

}  // namespace loopsim::explore
