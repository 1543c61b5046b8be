#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::check {

/// Whether `path` is `folder` or under it. Both are absolute and normal.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Names for the folders that differ between checkouts, so that a program which prints its own path has one golden.
/// Both directions work on text from escaped(), where `\{` cannot otherwise start an escape.
class Folders {
 public:
  Folders(const std::filesystem::path& working_folder, const std::filesystem::path& program_folder);

  [[nodiscard]] std::string abbreviate(std::string_view text) const;
  [[nodiscard]] std::string expand(std::string_view text) const;

 private:
  void add(std::string_view name, const std::filesystem::path& folder);

  struct Alias {
    std::string name;
    std::string text;
  };
  std::vector<Alias> aliases_;  ///< The longest text first.
};

}  // namespace loopsim::check
