#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>

namespace loopsim {

/// Throws InputError unless the path of one of `world.files` stays inside the folder that it is written to.
void require_inside_folder(const std::string& path);

/// A fresh folder with a world's files in it. It goes when this does, or when the process does, however that ends.
class TemporaryFolder {
 public:
  /// Throws InputError.
  explicit TemporaryFolder(const std::map<std::string, std::string>& files = {});
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  struct Empty {};
  explicit TemporaryFolder(Empty);
  void start_sweeper();

  std::filesystem::path path_;
  pid_t sweeper_ = -1;
  int lifeline_ = -1;
};

}  // namespace loopsim
