#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <vector>

namespace loopsim::check {

/// What some paths stand for. Every path here is normal, and relative to the working directory.
class Discovery {
 public:
  /// Throws InputError for a path that is missing or cannot be listed.
  explicit Discovery(std::span<const std::filesystem::path> paths);

  /// The files named, and in the folders named, the scenarios and the programs that no scenario names. Sorted.
  [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

  /// Absolute: the folders named, and those under them that are not passed over.
  [[nodiscard]] const std::set<std::filesystem::path>& searched_folders() const { return searched_; }

  /// Whether `source` is under one of the folders, and is either gone or now run through a scenario.
  [[nodiscard]] bool is_abandoned(const std::filesystem::path& source) const;

 private:
  void add(const std::filesystem::path& path);
  void walk(const std::filesystem::path& folder);
  [[nodiscard]] bool is_script(const std::filesystem::path& file) const;

  std::filesystem::path root_ = std::filesystem::current_path();
  std::set<std::filesystem::path> files_;
  std::set<std::filesystem::path> searched_;
  std::vector<std::filesystem::path> programs_;  ///< Found in folders.
  std::vector<std::filesystem::path> folders_;   ///< Absolute.
  std::set<std::filesystem::path> scripts_;      ///< Absolute: those that scenarios name.
};

}  // namespace loopsim::check
