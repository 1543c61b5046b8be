#include "sim/explore/trial.h"

#include <cstring>
#include <ranges>

#include "sim/core/error.h"
#include "sim/threads/race_probe.h"

namespace loopsim::explore {
namespace {

// Rough real times, in nanoseconds.
constexpr std::uint64_t effort_of_a_start = 500'000;
constexpr std::uint64_t effort_of_a_bound = 10;
constexpr std::uint64_t effort_of_a_byte = 20;

void each_field(auto& trial, auto visit) {
  const auto visit_all = [&](auto&... fields) { (visit(fields), ...); };
  visit_all(trial.outcome.ending, trial.outcome.exit_code, trial.outcome.message, trial.outcome.time,
            trial.outcome.effort, trial.out, trial.err, trial.schedule.seed, trial.schedule.jitter,
            trial.schedule.deviations, trial.schedule.fingerprint, trial.forks, trial.junctions, trial.fits,
            trial.was_too_long, trial.effort, trial.schedule.leans, trial.sightings, trial.forks_found, trial.data_race,
            trial.has_threads, trial.decisions, trial.schedule.is_plain);
}

Trial try_with(const Subject& subject, Navigator& navigator, threads::RaceProbe* probe) {
  Capture output(subject.last_words);
  std::set<web::Doubt> doubts;
  Trial trial{subject.run(navigator, output, nullptr, probe, &doubts),
              std::move(output.text.out),
              std::move(output.text.err),
              navigator.schedule(),
              std::move(navigator.forks()),
              std::move(navigator.junctions()),
              navigator.has_followed_schedule(),
              navigator.gave_up()};
  trial.doubts = std::move(doubts);
  trial.sightings = navigator.sightings();
  if (const Decisions* decisions = navigator.decisions()) trial.decisions = *decisions;
  trial.forks_found = trial.forks.size();
  trial.effort = effort_of_a_start + trial.outcome.effort + effort_of_a_bound * navigator.effort() +
                 effort_of_a_byte * trial.out.size();
  return trial;
}

}  // namespace

Outcome Subject::run(Navigator& navigator, Output& output, TraceSink* trace, threads::RaceProbe* probe,
                     std::set<web::Doubt>* doubts) const {
  navigator.limit_effort(most_effort);
  web::Guesses guesses{doubt};
  Outcome outcome = simulator.run({.program = program,
                                   .world = world,
                                   .profile = profile,
                                   .output = output,
                                   .chooser = &navigator,
                                   .trace = trace,
                                   .race_probe = probe,
                                   .decisions = navigator.decisions(),
                                   .guesses = &guesses,
                                   .checks_guesses = navigator.is_first_of_search() && doubt.question.empty()});
  if (doubts != nullptr) *doubts = std::move(guesses.doubts);
  return outcome;
}

Trial try_schedule(const Subject& subject, const Schedule& schedule, Navigator::Options options) {
  Navigator navigator(schedule, std::move(options));
  return try_with(subject, navigator, nullptr);
}

Trial try_and_probe(const Subject& subject, const Schedule& schedule, const Navigator::Options& options) {
  Navigator navigator(schedule, options);
  threads::RaceProbe probe;
  Trial trial = try_with(subject, navigator, &probe);
  trial.has_threads = probe.has_seen_threads();
  if (trial.was_too_long || trial.outcome.was_cut_off()) return trial;
  const auto conclude = [&](threads::RaceProbe& used, Navigator& chooser, const Trial& first) {
    const std::uint64_t effort_of_run = chooser.effort();
    bool differs = false;
    if (used.prepare(chooser)) {
      Navigator again(schedule, {.merges = options.merges});
      const Trial second = try_with(subject, again, &used);
      differs = second.out != first.out || second.outcome.exit_code != first.outcome.exit_code;
    }
    trial.effort += used.effort() + effort_of_a_bound * (chooser.effort() - effort_of_run);
    trial.data_race = used.has_given_up() || first.outcome.was_cut_off() ? DataRace::unknown
                      : differs || used.has_seen_race()                  ? DataRace::found
                                                                         : DataRace::none;
  };
  conclude(probe, navigator, trial);
  if (trial.data_race != DataRace::none || !probe.has_seen_sharing()) return trial;
  Navigator again(schedule, {.merges = options.merges});
  threads::RaceProbe closer(/*watches_elements=*/true);
  conclude(closer, again, try_with(subject, again, &closer));
  return trial;
}

Trial try_plainly(const Subject& subject, Figures* figures) {
  Capture output(subject.last_words);
  RunRequest request{subject.program, subject.world, subject.profile, output};
  request.figures = figures;
  return {subject.simulator.run(request), std::move(output.text.out), std::move(output.text.err),
          subject.usual_schedule()};
}

void require_fit(const Subject& subject, const Schedule& schedule) {
  if (schedule.is_usual()) return;
  const Trial trial = try_schedule(subject, schedule, {});
  if (trial.fits && (schedule.leans.empty() || schedule.leans.back().sight < trial.sightings.count)) return;
  throw InputError("--schedule " + format_token(schedule) +
                   " does not fit this program. It holds for the file, runtime and flags that it was found with; run "
                   "`loopsim explore` again");
}

std::string serialise(const Trial& trial) {
  std::string bytes;
  const auto write = [&](const auto* data, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(data), count * sizeof *data);
  };
  const auto write_field = [&]<class Field>(const Field& field) {
    if constexpr (std::ranges::range<Field>) {
      const std::size_t size = field.size();
      write(&size, 1);
      write(field.data(), size);
    } else {
      write(&field, 1);
    }
  };
  each_field(trial, write_field);
  for (const auto& [question, answer] : trial.doubts) {
    write_field(question);
    write_field(answer);
  }
  return bytes;
}

Trial deserialise(std::string_view bytes) {
  Trial trial;
  const auto read = [&](auto* data, std::size_t count) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(data), count * sizeof *data));
  };
  const auto read_field = [&]<class Field>(Field& field) {
    if constexpr (std::ranges::range<Field>) {
      std::size_t size = 0;
      read(&size, 1);
      field.resize(size);
      read(field.data(), size);
    } else {
      read(&field, 1);
    }
  };
  each_field(trial, read_field);
  for (web::Doubt doubt; !bytes.empty(); trial.doubts.insert(doubt)) {
    read_field(doubt.question);
    read_field(doubt.answer);
  }
  return trial;
}

}  // namespace loopsim::explore
