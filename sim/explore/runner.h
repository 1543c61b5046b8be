#pragma once

#include <functional>
#include <optional>

#include "sim/explore/search.h"

namespace loopsim::explore {

/// Runs a search's schedules within its budget, in waves whose size and content do not depend on how many processes
/// share them.
class Runner {
 public:
  Runner(const Subject& subject, const SearchOptions& options);

  /// Runs the schedule, and all that fork from it.
  void walk(const Schedule& root, const std::function<void(Trial&, Duration distance)>& take);
  /// Gives nothing once the search has stopped.
  std::optional<Trial> run(const Schedule& schedule, Exaggeration exaggeration = {});
  /// What `run` does. It is no part of the budget.
  Trial run_plainly();

  void note_orders(std::size_t count);
  /// Makes the search incomplete.
  void fall_short(std::string why);
  /// Ends the search as incomplete.
  void give_up(std::string why);

  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] bool has_stopped() const { return has_stopped_; }
  [[nodiscard]] bool has_run_out() const { return has_run_out_; }
  [[nodiscard]] std::uint64_t schedules() const { return schedules_; }
  /// In short runs.
  [[nodiscard]] std::uint64_t budget_spent() const { return std::max(schedules_, effort_ / effort_per_schedule); }
  /// Of all the runs that were walked.
  [[nodiscard]] const std::set<web::Doubt>& doubts() const { return doubts_; }
  [[nodiscard]] const std::string& shortfall() const { return shortfall_; }
  /// Whether `World::until` could cut a run at points that were left untried.
  [[nodiscard]] bool has_left_cuts() const { return has_left_cuts_; }

 private:
  [[nodiscard]] std::size_t next_wave_size(std::size_t waiting) const;
  std::vector<Trial> try_wave(const std::vector<Schedule>& wave, Exaggeration exaggeration, std::size_t waiting);
  [[nodiscard]] Trial attempt(const Subject& subject, const Schedule& schedule, Exaggeration exaggeration) const;
  void note_shortfall(const Trial& trial);
  void keep_nearest_cuts(std::vector<Fork>& forks, std::size_t taken);
  void run_out(std::size_t waiting);

  const Subject& subject_;
  const SearchOptions& options_;
  std::optional<Children> children_;
  std::uint64_t schedules_ = 0;
  std::uint64_t effort_ = 0;
  std::size_t orders_ = 0;
  std::string shortfall_;
  std::set<web::Doubt> doubts_;
  bool has_stopped_ = false;
  bool has_run_out_ = false;
  bool has_left_cuts_ = false;
};

}  // namespace loopsim::explore
