#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/explore/trial.h"

namespace loopsim::explore {

inline constexpr std::uint64_t default_max_schedules = 10'000;
/// The counted work of a short run, in about nanoseconds.
inline constexpr std::uint64_t effort_per_schedule = 2'500'000;

/// One thing that the program can print, with the schedule nearest to typical that was found to bring it about.
struct Order {
  Outcome outcome;
  std::string out;
  std::string err;
  Schedule schedule;
  Duration distance{};
  bool moves_end = false;  ///< It comes only of `World::until` cutting the run at another point than usual.
};

struct Exploration {
  std::vector<Order> orders;  ///< The default, then the others by distance.
  std::uint64_t schedules = 0;
  std::string shortfall;  ///< Why there may be more orders, and what to do about it; empty if there are none.
  // Each stands for many outputs that are not listed, since they differ from one that is only in this:
  std::optional<Order> other_numbers;  ///< Numbers that show the clock.
  std::optional<Order> other_cut;      ///< How far the run has got at `World::until`.

  /// Apart from those.
  [[nodiscard]] bool is_complete() const { return shortfall.empty(); }
  [[nodiscard]] std::vector<const Order*> variants() const;
  /// Such as `the times that it prints`; empty if there are no variants.
  [[nodiscard]] std::string what_varies() const;
  /// Why the program may print something that is not listed; empty if it cannot.
  [[nodiscard]] std::string caveat() const;
};

struct SearchOptions {
  /// The search also stops after the counted work of that many short runs.
  std::uint64_t max_schedules = default_max_schedules;
  std::size_t jobs = 1;  ///< Above 1 it forks, so V8 must not have started. The result is the same for any number.
  bool merges = true;
  bool stops_at_second_order = false;
  std::function<void(std::uint64_t schedules, std::size_t waiting, std::size_t orders)> progress;
};

/// Finds every order within the world's jitter. If the default run is refused or reaches a limit, that is all it finds.
Exploration search(const Subject& subject, const SearchOptions& options = {});

/// The default order, and those of shuffles 1 to `samples`.
Exploration sample(const Subject& subject, std::uint64_t samples);

/// Whether a short search finds a second order. `plain` is the outcome of a plain run: a long one is not repeated.
bool has_quick_race(const Subject& subject, const Outcome& plain);

}  // namespace loopsim::explore
