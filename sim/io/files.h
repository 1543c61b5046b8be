#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <map>
#include <string>
#include <system_error>
#include <vector>

namespace loopsim {

struct FileStatus {
  std::filesystem::file_type type;
  std::uintmax_t size;
};

/// What a program can read: the world's files, laid over the disk. Paths are absolute and normal.
class Files {
 public:
  template <class T>
  using Result = std::expected<T, std::error_code>;

  Files(const std::map<std::string, std::string>& world_files, const std::filesystem::path& directory);

  [[nodiscard]] Result<FileStatus> status(const std::string& path, bool follow_links = true) const;
  [[nodiscard]] Result<std::string> read(const std::string& path) const;
  [[nodiscard]] Result<std::string> real_path(const std::string& path) const;
  /// Sorted, as libuv sorts them.
  [[nodiscard]] Result<std::vector<std::string>> list(const std::string& path) const;

 private:
  [[nodiscard]] std::vector<std::string> world_entries(const std::string& path) const;

  std::map<std::string, std::string_view> world_files_;
};

}  // namespace loopsim
