#include "cli/stats_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "sim/core/error.h"
#include "sim/figures/format.h"

namespace loopsim::cli {

StatsFile::StatsFile(std::optional<std::string> path, const Scenario& scenario, const std::filesystem::path& input)
    : path_(std::move(path)) {
  if (!path_ || path_ == "-") return;
  std::error_code is_new;
  if (equivalent(input, *path_, is_new) || equivalent(scenario.program.file, *path_, is_new)) {
    throw InputError(fmt::format("--stats {}: that would overwrite the file that is being run", *path_));
  }
  file_.open(*path_);
  require_sound_file();
}

void StatsFile::write(Instant end) {
  if (!path_) return;
  const Readings readings = figures_.close(end);
  if (path_ == "-") return fmt::print(stderr, "{}", readings_as_table(readings));
  file_ << readings_as_json(readings) << std::flush;
  require_sound_file();
}

void StatsFile::require_sound_file() const {
  if (!file_) throw InputError(fmt::format("--stats {}: {}", path_.value_or(""), std::strerror(errno)));
}

}  // namespace loopsim::cli
