#include "sim/explore/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "sim/core/children.h"
#include "sim/core/error.h"
#include "sim/explore/frontier.h"

namespace loopsim::explore {
namespace {

// Efforts are about nanoseconds.
constexpr std::uint64_t effort_per_schedule = 2'500'000;
constexpr std::uint64_t effort_of_a_wave = 2'000'000'000;
constexpr std::uint64_t effort_of_a_fork = 1'000;

class Orders {
 public:
  void add(Trial& trial, Duration distance) {
    const auto [known, is_new] =
        places_.try_emplace({trial.outcome.ending, trial.outcome.exit_code, trial.out}, orders_.size());
    if (is_new) orders_.emplace_back();
    Order& order = orders_[known->second];
    if (!is_new && order.distance <= distance) return;
    order = {trial.outcome, std::move(trial.out), std::move(trial.err), std::move(trial.schedule), distance};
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

/// Runs schedules in waves, whose size and content do not depend on how many processes share them.
class Search {
 public:
  Search(const Subject& subject, const SearchOptions& options)
      : subject_(subject), options_(options), frontier_(subject.usual_schedule()) {
    if (options.jobs == 1) return;
    const auto perform = [this](const std::string& token, LastWords& last_words) {
      Subject in_child = subject_;
      in_child.last_words = &last_words;
      return serialise(attempt(in_child, parse_token(token)));
    };
    children_.emplace(Children::Setup{.jobs = options.jobs, .perform = perform});
  }

  Exploration run() {
    while (frontier_.size() > 0 && !must_stop_) {
      std::vector<Frontier::Node> wave(next_wave_size());
      if (wave.empty()) break;
      std::ranges::generate(wave, [this] { return frontier_.take(); });
      std::vector<Trial> trials = try_wave(wave);
      for (std::size_t index = 0; index < wave.size(); ++index) learn(wave[index], trials[index]);
      must_stop_ |= options_.stops_at_second_order && orders_.size() > 1;
    }
    if (shortfall_.empty() && frontier_.size() > 0) {
      shortfall_ = fmt::format("the budget ran out with {} or more schedules untried; raise --max-schedules",
                               fmt::group_digits(frontier_.size()));
    }
    return {orders_.release(), schedules_, std::move(shortfall_)};
  }

 private:
  [[nodiscard]] std::uint64_t mean_effort() const { return effort_ / schedules_; }

  [[nodiscard]] std::size_t next_wave_size() const {
    if (schedules_ == 0) return 1;
    const std::uint64_t budget = options_.max_schedules * effort_per_schedule;
    const std::uint64_t affordable = (budget - std::min(budget, effort_)) / mean_effort();
    // Waves start small, so that early runs can steer the later ones.
    const std::uint64_t usual = std::min(schedules_, std::max<std::uint64_t>(effort_of_a_wave / mean_effort(), 16));
    return std::min({options_.stops_at_second_order ? 1 : usual, affordable, options_.max_schedules - schedules_,
                     std::uint64_t{frontier_.size()}});
  }

  std::vector<Trial> try_wave(const std::vector<Frontier::Node>& wave) {
    std::vector<Trial> trials(wave.size());
    std::size_t done = 0;
    const auto keep = [&](std::size_t index, Trial trial) {
      trials[index] = std::move(trial);
      ++done;
      if (options_.progress)
        options_.progress(schedules_ + done, frontier_.size() + wave.size() - done, orders_.size());
    };
    if (!children_) {
      for (std::size_t index = 0; index < wave.size(); ++index) {
        keep(index, attempt(subject_, frontier_.schedule_of(wave[index])));
      }
      return trials;
    }
    std::vector<std::string> tokens;
    tokens.reserve(wave.size());
    for (const Frontier::Node node : wave) tokens.push_back(format_token(frontier_.schedule_of(node)));
    children_->ask(tokens, [&](std::size_t index, const Answer& answer) {
      keep(index, answer ? deserialise(*answer) : died(wave[index], answer.error()));
    });
    return trials;
  }

  [[nodiscard]] Trial attempt(const Subject& subject, const Schedule& schedule) const {
    return try_schedule(subject, schedule, {.finds_forks = true, .merges = options_.merges});
  }

  [[nodiscard]] Trial died(Frontier::Node node, const Death& death) const {
    return {.outcome = {Ending::limit, exit_limit, death.describe({})},
            .schedule = frontier_.schedule_of(node),
            .effort = effort_of_a_wave};
  }

  void learn(Frontier::Node node, Trial& trial) {
    ++schedules_;
    effort_ += trial.effort + effort_of_a_fork * trial.forks.size();
    if (!trial.fits) throw InputError("the program did not repeat itself; did a file change during the search?");
    if (trial.outcome.was_cut_off()) {
      shortfall_ = "a run was cut off: " + trial.outcome.message;
      must_stop_ |= node == Frontier::root;
    } else if (trial.was_too_long && shortfall_.empty()) {
      shortfall_ = "the run is too long, and only its start was searched; shorten it with --until";
    }
    const auto was_visited = [this](const Junction& junction) { return !visited_.insert(junction.state).second; };
    const auto known = std::ranges::find_if(trial.junctions, was_visited);
    if (known != trial.junctions.end()) trial.forks.resize(known->forks_before);
    frontier_.add(node, trial.forks);
    orders_.add(trial, frontier_.distance_of(node));
  }

  const Subject& subject_;
  const SearchOptions& options_;
  Frontier frontier_;
  std::optional<Children> children_;
  Orders orders_;
  std::unordered_set<std::uint64_t> visited_;
  std::uint64_t schedules_ = 0;
  std::uint64_t effort_ = 0;
  std::string shortfall_;
  bool must_stop_ = false;
};

}  // namespace

Exploration search(const Subject& subject, const SearchOptions& options) { return Search(subject, options).run(); }

Exploration sample(const Subject& subject, std::uint64_t samples) {
  Orders orders;
  for (std::uint64_t shuffle = 0; shuffle <= samples; ++shuffle) {
    Trial trial =
        shuffle == 0 ? try_plainly(subject) : try_schedule(subject, subject.usual_schedule(), {.shuffle = shuffle});
    orders.add(trial, Duration(trial.schedule.deviations.size()));
  }
  return {orders.release(), samples + 1, "only samples were taken"};
}

bool has_quick_race(const Subject& subject, const Outcome& plain) {
  constexpr std::uint64_t schedules = 12;
  if (plain.was_cut_off() || plain.effort > effort_per_schedule * schedules / 3) return false;
  return search(subject, {.max_schedules = schedules, .stops_at_second_order = true}).orders.size() > 1;
}

}  // namespace loopsim::explore
