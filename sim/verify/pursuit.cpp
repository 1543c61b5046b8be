#include "sim/verify/pursuit.h"

#include <algorithm>
#include <array>
#include <queue>

#include "sim/core/text.h"

namespace loopsim::verify {
namespace {

// As in a search, a long run counts as several.
constexpr std::uint64_t effort_of_a_short_run = 2'500'000;

/// Follows a run's stdout for as long as it is what was seen.
class Follower final : public Output {
 public:
  Follower(std::span<const std::string_view> wanted, const Likeness& likeness, explore::Navigator& navigator)
      : wanted_(wanted), likeness_(likeness), navigator_(navigator) {}

  void write(Stream stream, std::string_view bytes) override {
    if (stream != Stream::out) return;
    for (const std::string_view part : lines_of(bytes)) {
      line_ += part;
      if (line_.ends_with('\n')) end_line();
    }
  }

  void end_line() {
    if (line_.empty()) return;
    if (!has_strayed() && matched < wanted_.size() && likeness_.same_line(line_, wanted_[matched])) {
      ++matched;
    } else if (!has_strayed()) {
      forks_in_time = navigator_.forks().size();
    }
    line_.clear();
  }

  [[nodiscard]] bool has_strayed() const { return forks_in_time.has_value(); }

  std::size_t matched = 0;
  std::optional<std::size_t> forks_in_time;  ///< No later one can take a wrong line back.

 private:
  std::span<const std::string_view> wanted_;
  const Likeness& likeness_;
  explore::Navigator& navigator_;
  std::string line_;
};

/// Schedules yet to be tried. It takes turns between those whose parents came furthest, and those with fewest turns.
class Leads {
 public:
  void add(const explore::Schedule& parent, std::span<const explore::Fork> forks, std::size_t matched) {
    parents_.push_back(parent);
    const auto progress = static_cast<std::int64_t>(matched);
    const auto brevity = -static_cast<std::int64_t>(parent.deviations.size());
    for (const explore::Fork& fork : forks) {
      queues_[0].push({progress, brevity, leads_.size()});
      queues_[1].push({brevity, progress, leads_.size()});
      leads_.push_back({parents_.size() - 1, fork});
    }
  }

  std::optional<explore::Schedule> take() {
    constexpr std::size_t turns_in_a_round = 4;
    for (auto& queue = queues_.at(++taken_ % turns_in_a_round == 0 ? 1 : 0); !queue.empty(); queue.pop()) {
      Lead& lead = leads_[std::get<2>(queue.top())];
      if (std::exchange(lead.is_taken, true)) continue;
      explore::Schedule schedule = parents_[lead.parent];
      schedule.deviations.push_back(lead.fork.deviation);
      schedule.fingerprint = lead.fork.fingerprint;
      return schedule;
    }
    return std::nullopt;
  }

 private:
  struct Lead {
    std::size_t parent;
    explore::Fork fork;
    bool is_taken = false;
  };

  std::vector<explore::Schedule> parents_;
  std::vector<Lead> leads_;
  std::array<std::priority_queue<std::tuple<std::int64_t, std::int64_t, std::size_t>>, 2> queues_;
  std::size_t taken_ = 0;
};

/// Real timers drift, so `World::until` may find a real run a little further on than the model, or less far.
Duration play_at(Duration until, Duration jitter) { return until / 10 + from_ms(20) + jitter; }

explore::Subject in_world(const explore::Subject& subject, const World& world) {
  return {subject.simulator, subject.program, world, subject.profile, subject.last_words};
}

/// Whether the schedule is still running, with no more than that many lines printed, a little before the end.
bool may_be_cut_at(const explore::Subject& subject, const explore::Schedule& schedule, std::size_t lines) {
  World early = subject.world;
  const Duration until = early.until.value_or(Duration{});
  early.until = std::max(until - play_at(until, schedule.jitter), Duration{});
  const explore::Trial trial = try_schedule(in_world(subject, early), schedule, {.moves_end = false});
  return trial.outcome.ending == Ending::until && lines_of(trial.out).size() <= lines;
}

}  // namespace

Pursuit pursue(const explore::Subject& subject, const Likeness& likeness, const Observation& seen, Duration jitter,
               std::uint64_t max_schedules) {
  std::vector<std::string_view> wanted = lines_of(seen.out);
  if (seen.was_cut && !wanted.empty() && !seen.out.ends_with('\n')) wanted.pop_back();
  World world = subject.world;
  if (world.until) *world.until += play_at(*world.until, jitter);

  Pursuit pursuit;
  Leads leads;
  std::uint64_t effort = 0;
  bool reads_clock = false;
  for (std::optional schedule = explore::Schedule{world.seed, jitter}; schedule; schedule = leads.take()) {
    if (effort / effort_of_a_short_run >= max_schedules) return {.is_complete = false};
    explore::Navigator navigator(*schedule, {.finds_forks = true, .moves_end = false});
    Follower follower(wanted, likeness, navigator);
    const Outcome outcome = in_world(subject, world).run(navigator, follower);
    follower.end_line();
    effort += effort_of_a_short_run + outcome.effort + 10 * navigator.effort();
    const bool ends_alike =
        !follower.has_strayed() && outcome.ending == Ending::exited && outcome.exit_code == seen.exit_code;
    if (follower.matched == wanted.size() &&
        (seen.was_cut ? may_be_cut_at(subject, *schedule, wanted.size()) : ends_alike)) {
      return {schedule};
    }
    reads_clock |= navigator.sightings().were_read;
    if (navigator.gave_up() || (outcome.was_cut_off() && !follower.has_strayed())) pursuit.is_complete = false;
    const std::span<const explore::Fork> forks = navigator.forks();
    leads.add(*schedule, forks.first(follower.forks_in_time.value_or(forks.size())), follower.matched);
  }
  if (!reads_clock || seen.was_cut) return pursuit;

  // Other readings of the clock take a whole search.
  world.jitter = jitter;
  const explore::Exploration found = search(in_world(subject, world), {.max_schedules = max_schedules});
  for (const explore::Order& order : found.orders) {
    const bool ends_alike = order.outcome.ending == Ending::exited && order.outcome.exit_code == seen.exit_code;
    if (ends_alike && likeness.same_text(order.out, seen.out)) return {order.schedule};
  }
  pursuit.is_complete &= found.is_complete();
  return pursuit;
}

}  // namespace loopsim::verify
