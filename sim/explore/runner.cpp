#include "sim/explore/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <ranges>
#include <unordered_set>

#include "sim/core/error.h"
#include "sim/explore/frontier.h"

namespace loopsim::explore {
namespace {

// Efforts are about nanoseconds.
constexpr std::uint64_t effort_of_a_wave = 2'000'000'000;
constexpr std::uint64_t effort_of_a_fork = 1'000;

}  // namespace

Runner::Runner(const Subject& subject, const SearchOptions& options) : subject_(subject), options_(options) {
  if (options.jobs == 1) return;
  const auto perform = [this](const std::string& request, LastWords& last_words) {
    Subject in_child = subject_;
    in_child.last_words = &last_words;
    Exaggeration exaggeration;
    std::memcpy(&exaggeration, request.data(), sizeof exaggeration);
    return serialise(attempt(in_child, parse_token(request.substr(sizeof exaggeration)), exaggeration));
  };
  children_.emplace(Children::Setup{.jobs = options.jobs, .perform = perform});
}

void Runner::walk(const Schedule& root, const std::function<void(Trial&, Duration)>& take) {
  Frontier frontier(root);
  std::unordered_set<std::uint64_t> visited;
  const auto was_visited = [&](const Junction& junction) { return !visited.insert(junction.state).second; };
  while (frontier.size() > 0 && !has_stopped_) {
    std::vector<Frontier::Node> nodes(next_wave_size(frontier.size()));
    if (nodes.empty()) break;
    std::ranges::generate(nodes, [&] { return frontier.take(); });
    const auto schedule_of = [&](Frontier::Node node) { return frontier.schedule_of(node); };
    std::vector<Trial> trials =
        try_wave(nodes | std::views::transform(schedule_of) | std::ranges::to<std::vector>(), {}, frontier.size());
    for (auto [node, trial] : std::views::zip(nodes, trials)) {
      if (!trial.fits) throw InputError("the program did not repeat itself; did a file change during the search?");
      note_shortfall(trial);
      doubts_.merge(trial.doubts);
      const auto known = std::ranges::find_if(trial.junctions, was_visited);
      if (known != trial.junctions.end()) trial.forks.resize(known->forks_before);
      keep_nearest_cuts(trial.forks, frontier.moves_of_end(node));
      trial.moves_end = frontier.moves_of_end(node) > 0;
      frontier.add(node, trial.forks);
      take(trial, frontier.distance_of(node));
    }
  }
  if (frontier.size() > 0) run_out(frontier.size());
}

std::optional<Trial> Runner::run(const Schedule& schedule, Exaggeration exaggeration) {
  if (!has_stopped_ && next_wave_size(1) > 0) return std::move(try_wave({schedule}, exaggeration, 0).front());
  run_out(1);
  return std::nullopt;
}

Trial Runner::run_plainly() {
  Schedule plain = subject_.usual_schedule();
  plain.is_plain = true;
  const std::pair spent(schedules_, effort_);
  Trial trial = std::move(try_wave({plain}, {}, 0).front());
  std::tie(schedules_, effort_) = spent;
  return trial;
}

void Runner::note_orders(std::size_t count) {
  orders_ = count;
  has_stopped_ |= options_.stops_at_second_order && count > 1;
}

void Runner::fall_short(std::string why) {
  if (shortfall_.empty()) shortfall_ = std::move(why);
}

void Runner::give_up(std::string why) {
  fall_short(std::move(why));
  has_stopped_ = true;
}

void Runner::run_out(std::size_t waiting) {
  has_run_out_ = true;
  give_up(fmt::format("the budget ran out with {} or more schedules untried; raise --max-schedules",
                      fmt::group_digits(waiting)));
}

std::size_t Runner::next_wave_size(std::size_t waiting) const {
  if (schedules_ == 0) return 1;
  const std::uint64_t mean_effort = effort_ / schedules_;
  const std::uint64_t budget = options_.max_schedules * effort_per_schedule;
  const std::uint64_t affordable = (budget - std::min(budget, effort_)) / mean_effort;
  // Waves start small, so that early runs can steer the later ones.
  const std::uint64_t usual = std::min(schedules_, std::max<std::uint64_t>(effort_of_a_wave / mean_effort, 16));
  return std::min({options_.stops_at_second_order ? 1 : usual, affordable, options_.max_schedules - schedules_,
                   std::uint64_t{waiting}});
}

std::vector<Trial> Runner::try_wave(const std::vector<Schedule>& wave, Exaggeration exaggeration, std::size_t waiting) {
  std::vector<Trial> trials(wave.size());
  waiting += wave.size();
  const auto keep = [&](std::size_t index, Trial trial) {
    ++schedules_;
    effort_ += trial.effort + effort_of_a_fork * trial.forks.size();
    trials[index] = std::move(trial);
    if (options_.progress) options_.progress(schedules_, --waiting, orders_);
  };
  if (!children_) {
    for (std::size_t index = 0; index < wave.size(); ++index) keep(index, attempt(subject_, wave[index], exaggeration));
    return trials;
  }
  std::vector<std::string> requests;
  requests.reserve(wave.size());
  const std::string head(reinterpret_cast<const char*>(&exaggeration), sizeof exaggeration);
  for (const Schedule& schedule : wave) requests.push_back(head + format_token(schedule));
  children_->ask(requests, [&](std::size_t index, const Answer& answer) {
    if (answer) return keep(index, deserialise(*answer));
    keep(index, {.outcome = {Ending::limit, exit_limit, answer.error().describe({})},
                 .schedule = wave[index],
                 .effort = effort_of_a_wave});
  });
  return trials;
}

Trial Runner::attempt(const Subject& subject, const Schedule& schedule, Exaggeration exaggeration) const {
  const Navigator::Options options{.finds_forks = true, .merges = options_.merges, .exaggeration = exaggeration};
  const bool lists_orders = exaggeration.is_none() && !options_.stops_at_second_order && !schedule.is_plain;
  return lists_orders ? try_and_probe(subject, schedule, options) : try_schedule(subject, schedule, options);
}

void Runner::note_shortfall(const Trial& trial) {
  if (trial.outcome.was_cut_off()) {
    shortfall_ = "a run was cut off: " + trial.outcome.message;
    has_stopped_ |= trial.schedule.is_usual();
  } else if (trial.was_too_long) {
    fall_short("the run is too long, and only its start was searched; shorten it with --until");
  } else if (trial.data_race == DataRace::found) {
    fall_short(
        "a data race is not searched: a thread uses bytes of a SharedArrayBuffer, without Atomics, that another may be "
        "writing");
  } else if (trial.data_race == DataRace::unknown) {
    fall_short("the threads share too much memory, or a growable buffer, for data races to be ruled out");
  }
}

// The points at which a run can be cut differ only in how much of the same output they show.
void Runner::keep_nearest_cuts(std::vector<Fork>& forks, std::size_t taken) {
  constexpr std::size_t most_moves = 4;
  auto excess = std::ranges::count(forks, true, &Fork::moves_end) - static_cast<std::ptrdiff_t>(most_moves - taken);
  has_left_cuts_ |= excess > 0;
  std::erase_if(forks, [&](const Fork& fork) { return fork.moves_end && excess-- > 0; });
}

}  // namespace loopsim::explore
