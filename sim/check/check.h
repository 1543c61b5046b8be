#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/check/result.h"
#include "sim/core/limits.h"
#include "sim/explore/search.h"
#include "sim/scenario/scenario.h"

namespace loopsim::check {

/// Part `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

struct Options {
  std::vector<std::filesystem::path> paths;
  std::filesystem::path golden_folder = "golden";
  bool update = false;
  bool keeps_footprints = false;
  std::size_t jobs = 1;
  Shard shard;
  std::chrono::seconds timeout{60};  ///< For each file, in real time; 0 is none.
  std::uint64_t max_schedules = explore::default_max_schedules;
  Overrides overrides;
  Limits limits;
};

class Listener {
 public:
  virtual ~Listener() = default;
  /// In the order of the files' paths, whatever the number of jobs.
  virtual void file_checked(const FileResult& result) = 0;
  virtual void progress(std::size_t finished, std::size_t total) = 0;
};

struct Report {
  std::size_t found = 0;  ///< Files in all shards.
  std::vector<FileResult> results;
  std::vector<std::string> orphans;  ///< Goldens, under the folders checked, that nothing uses.
  double seconds = 0;

  [[nodiscard]] std::size_t count(Verdict verdict) const;
  [[nodiscard]] bool passed() const { return found > 0 && count(Verdict::failed) == 0; }
};

/// Results of an earlier check that still hold, by `FileResult::file`. Those files are not run again.
using Standing = std::map<std::string, FileResult>;

/// Forks, so call it before anything starts V8. Throws InputError for bad usage; a bad file only fails.
Report check_files(const Options& options, Listener& listener, const Standing& standing = {});

}  // namespace loopsim::check
