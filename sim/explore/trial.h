#pragma once

#include <string>
#include <vector>

#include "sim/core/children.h"
#include "sim/explore/navigator.h"
#include "sim/run/simulator.h"
#include "sim/web/guesses.h"

namespace loopsim::explore {

/// A program to be run again and again.
struct Subject {
  Simulator& simulator;
  const Program& program;
  const World& world;
  const RuntimeProfile& profile;
  LastWords* last_words = nullptr;  ///< In a child process, where to leave the reason if V8 takes it down.
  std::uint64_t most_effort = Navigator::usual_most_effort;  ///< On the times of one run.
  web::Doubt doubt;                                          ///< Taken in place of one of a page's guesses.

  /// The schedule of a plain run.
  [[nodiscard]] Schedule usual_schedule() const { return {world.seed, world.jitter}; }
  Outcome run(Navigator& navigator, Output& output, TraceSink* trace = nullptr, threads::RaceProbe* probe = nullptr,
              std::set<web::Doubt>* doubts = nullptr) const;
};

/// Whether threads used plain reads and writes on memory that another was writing.
enum class DataRace : std::uint8_t { none, found, unknown };

/// What came of one schedule.
struct Trial {
  Outcome outcome;
  std::string out;
  std::string err;
  Schedule schedule;
  std::vector<Fork> forks;
  std::vector<Junction> junctions;
  bool fits = true;           ///< The run met all the schedule's turns.
  bool was_too_long = false;  ///< Forks were looked for only in its first part.
  std::uint64_t effort = 0;   ///< Counted, in units of about a nanosecond.
  bool moves_end = false;     ///< Set by a search: a turn has `World::until` cut it at another point.
  DataRace data_race = DataRace::none;
  bool has_threads = false;  ///< Known only with a probe.
  Sightings sightings;
  std::set<web::Doubt> doubts;
  Decisions decisions;          ///< If they were watched.
  std::size_t forks_found = 0;  ///< Whichever of them a search goes on to drop.
};

Trial try_schedule(const Subject& subject, const Schedule& schedule, Navigator::Options options);

/// The same, and then looks for a data race, which may take a second run.
Trial try_and_probe(const Subject& subject, const Schedule& schedule, const Navigator::Options& options);

/// A plain run, which may be a real one.
Trial try_plainly(const Subject& subject, Figures* figures = nullptr);

/// Throws InputError unless the program can follow the schedule.
void require_fit(const Subject& subject, const Schedule& schedule);

// For the way from a child process to its parent.
std::string serialise(const Trial& trial);
Trial deserialise(std::string_view bytes);

}  // namespace loopsim::explore
