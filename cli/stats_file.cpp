#include "cli/stats_file.h"

#include <fmt/format.h>

#include "sim/figures/format.h"

namespace loopsim::cli {

StatsFile::StatsFile(std::optional<std::string> path, const Scenario& scenario, const std::filesystem::path& input)
    : path_(std::move(path)) {
  if (!path_ || path_ == "-") return;
  file_ = open_result_file("--stats", *path_, {input, scenario.program.file});
}

void StatsFile::write(Instant end) {
  if (!path_) return;
  const Readings readings = figures_.close(end);
  if (path_ == "-") return fmt::print(stderr, "{}", readings_as_table(readings));
  file_->stream() << readings_as_json(readings);
  file_->commit();
}

}  // namespace loopsim::cli
