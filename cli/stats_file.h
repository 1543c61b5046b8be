#pragma once

#include <optional>
#include <string>

#include "cli/result_file.h"
#include "sim/figures/figures.h"
#include "sim/scenario/scenario.h"

namespace loopsim::cli {

/// Where `--stats` goes. The file is opened first, so that a long run is not lost to a wrong path.
class StatsFile {
 public:
  /// Throws InputError. `input` is the file that the scenario came from.
  StatsFile(std::optional<std::string> path, const Scenario& scenario, const std::filesystem::path& input);

  /// Null if there is no path.
  Figures* figures() { return path_ ? &figures_ : nullptr; }
  /// Throws InputError.
  void write(Instant end);

 private:
  std::optional<std::string> path_;
  std::unique_ptr<WholeFile> file_;
  Figures figures_;
};

}  // namespace loopsim::cli
