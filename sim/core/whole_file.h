#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace loopsim {

/// A file that is written whole or not at all. Until `commit`, its path keeps what it had, whether the disk fills up
/// or the process is killed. A device or a pipe is written to directly.
class WholeFile {
 public:
  /// `subject` starts the message of the InputError that this and `commit` throw.
  WholeFile(const std::filesystem::path& path, std::string subject);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  std::ostream& stream() { return stream_; }
  void commit();

 private:
  std::filesystem::path open_draft();
  void require(bool succeeded);
  void discard();

  std::string subject_;
  std::filesystem::path path_;
  std::filesystem::path draft_;  ///< The name that it has on its way to `path_`. Empty if it is written directly.
  int unnamed_ = -1;             ///< Where the file system allows, it has no name until it is complete.
  std::ofstream stream_;
};

}  // namespace loopsim
