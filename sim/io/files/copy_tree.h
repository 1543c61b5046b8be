#pragma once

#include <filesystem>

#include "sim/io/files/file_system.h"

namespace loopsim {

struct TreeCopy {
  int flags;  ///< For `FileSystem::copy`.
  bool keeps_times;
  /// Otherwise a relative link is made absolute, from the source's place under `directory`.
  bool keeps_link_text;
  std::filesystem::path directory;
};

/// Copies a file, link or whole directory to a path where nothing is yet.
FileSystem::Result<> copy_tree(FileSystem& files, const std::string& from, const std::string& to, const TreeCopy& how);

}  // namespace loopsim
