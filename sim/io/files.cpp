#include "sim/io/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>

#include "sim/core/halt.h"

namespace loopsim {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t directory_size = 4096;

auto failure(std::errc code) { return std::unexpected(std::make_error_code(code)); }

}  // namespace

Files::Files(const std::map<std::string, std::string>& world_files, const fs::path& directory) {
  for (const auto& [path, content] : world_files) world_files_[(directory / path).lexically_normal()] = content;
}

std::vector<std::string> Files::world_entries(const std::string& path) const {
  const std::string prefix = path.ends_with('/') ? path : path + '/';
  std::vector<std::string> names;
  for (auto file = world_files_.lower_bound(prefix); file != world_files_.end(); ++file) {
    if (!file->first.starts_with(prefix)) break;
    names.push_back(file->first.substr(prefix.size(), file->first.find('/', prefix.size()) - prefix.size()));
  }
  return names;
}

Files::Result<FileStatus> Files::status(const std::string& path, bool follow_links) const {
  if (const auto file = world_files_.find(path); file != world_files_.end()) {
    return FileStatus{fs::file_type::regular, file->second.size()};
  }
  if (!world_entries(path).empty()) return FileStatus{fs::file_type::directory, directory_size};
  std::error_code error;
  const fs::file_type type = (follow_links ? fs::status(path, error) : fs::symlink_status(path, error)).type();
  if (error) return std::unexpected(error);
  if (type == fs::file_type::symlink) return FileStatus{type, fs::read_symlink(path, error).native().size()};
  if (type == fs::file_type::regular) return FileStatus{type, fs::file_size(path, error)};
  return FileStatus{type, type == fs::file_type::directory ? directory_size : 0};
}

Files::Result<std::string> Files::read(const std::string& path) const {
  if (const auto file = world_files_.find(path); file != world_files_.end()) return std::string(file->second);
  const auto found = status(path);
  if (!found) return std::unexpected(found.error());
  if (found->type == fs::file_type::directory) return failure(std::errc::is_a_directory);
  if (found->type != fs::file_type::regular && path != "/dev/null") {
    throw Halt::refusal("reading a device or pipe (" + path + ") is not modelled");
  }
  const std::ifstream stream(path, std::ios::binary);
  if (!stream) return failure(static_cast<std::errc>(errno));
  std::ostringstream content;
  content << stream.rdbuf();
  return std::move(content).str();
}

Files::Result<std::string> Files::real_path(const std::string& path) const {
  if (world_files_.contains(path) || !world_entries(path).empty()) return path;
  std::error_code error;
  std::string real = fs::canonical(path, error);
  if (error) return std::unexpected(error);
  return real;
}

Files::Result<std::vector<std::string>> Files::list(const std::string& path) const {
  if (world_files_.contains(path)) return failure(std::errc::not_a_directory);
  std::vector<std::string> names = world_entries(path);
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; entry != end; entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error && names.empty()) return std::unexpected(error);
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

}  // namespace loopsim
