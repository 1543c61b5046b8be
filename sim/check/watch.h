#pragma once

#include <set>

#include "sim/check/check.h"

namespace loopsim::check {

/// `check`, again and again. Each round runs only the files that a change can have affected.
class Watch {
 public:
  explicit Watch(Options options);

  /// As `check_files`. The report and the listener also get the results that still stand.
  Report check(Listener& listener);

  /// Returns once another round is due, with the paths that changed, printable and sorted.
  std::set<std::string> wait_for_change();

 private:
  /// What the paths stand for. Both are empty while one of them is missing.
  struct Survey {
    std::set<std::filesystem::path> files;
    std::set<std::filesystem::path> folders;
    bool operator==(const Survey&) const = default;
  };

  [[nodiscard]] Survey survey() const;
  std::set<std::string> take_changes(const Survey& now);

  Options options_;
  Survey surveyed_;
  Standing standing_;
  Footprint others_;  // The paths named, and the orphans.
};

}  // namespace loopsim::check
