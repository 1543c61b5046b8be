#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace loopsim::check {

/// The golden folder, which mirrors the paths checked. A source is a normal path, relative to the working directory.
class GoldenStore {
 public:
  /// Throws InputError if `folder` exists and is no folder.
  explicit GoldenStore(std::filesystem::path folder, std::span<const std::filesystem::path> checked = {});

  /// Always inside the folder, and different for different sources.
  [[nodiscard]] std::filesystem::path golden_of(const std::filesystem::path& source) const;

  /// The source of every golden there is, sorted.
  [[nodiscard]] std::vector<std::filesystem::path> sources() const;

  /// Replaces the golden whole or not at all. Throws InputError.
  void write(const std::filesystem::path& source, std::string_view text) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path working_folder_;
  /// What the folder mirrors: the working directory or, if neither the folder nor the files hang on that, its own
  /// parent.
  std::filesystem::path root_;
};

}  // namespace loopsim::check
