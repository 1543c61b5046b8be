#pragma once

#include <chrono>
#include <set>

#include "sim/check/check.h"

namespace loopsim::cli {

/// Prints failures, updates and the summary on stdout, and progress on stderr if that is a terminal.
class CheckPrinter final : public check::Listener {
 public:
  CheckPrinter();

  void file_checked(const check::FileResult& result) override;
  void progress(std::size_t finished, std::size_t total) override;
  void summarise(const check::Report& report);
  // Between the rounds of --watch. The first throws InputError if stdout could not be written.
  void announce_wait() const;
  void announce_changes(const std::set<std::string>& paths) const;

 private:
  void print_problem(const check::Problem& problem) const;
  void clear_progress();

  bool colour_;
  bool shows_progress_;
  bool progress_visible_ = false;
  std::chrono::steady_clock::time_point progress_drawn_;
};

}  // namespace loopsim::cli
