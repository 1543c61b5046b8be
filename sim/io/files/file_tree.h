#pragma once

#include <filesystem>
#include <map>

#include "sim/io/files/file_system.h"

namespace loopsim {

/// A file, directory or link of the virtual file system.
struct Inode {
  FileStatus status;
  /// The path on the disk that still holds its bytes, or entries not yet looked at. Empty once all is in memory.
  std::string origin;
  /// A file's bytes, or a link's target.
  std::string content;
  /// A null entry hides the disk's.
  std::map<std::string, std::shared_ptr<Inode>, std::less<>> entries;

  [[nodiscard]] bool is(FileKind kind) const { return kind_of(status) == kind; }
  /// For `R_OK`, `W_OK` and `X_OK`. The program owns every file.
  [[nodiscard]] bool permits(unsigned wanted) const { return (status.mode >> 6U & wanted) == wanted; }
};

/// Where a path leads.
struct FilePlace {
  struct Step {
    std::string name;
    Inode* directory;
  };
  /// From the root down to the directory that holds it.
  std::vector<Step> trail;
  std::string name;
  /// Null if nothing has that name.
  std::shared_ptr<Inode> node;
  bool ends_in_slash = false;

  [[nodiscard]] Inode& parent() const { return *trail.back().directory; }
  /// The root, `.` or `..`, which cannot be made, moved or removed.
  [[nodiscard]] bool is_special() const { return name.empty() || name == "." || name == ".."; }
  [[nodiscard]] bool is_below(const Inode* directory) const;
  [[nodiscard]] std::string real_path() const;
};

/// A tree in memory, which copies from the disk only what is looked at. Whatever differs between two checkouts of the
/// same files (times, owners, inode numbers and most of the mode) is made up instead.
class FileTree {
 public:
  template <class T = void>
  using Result = FileSystem::Result<T>;
  /// Whether a link at the end of a path is followed.
  enum class Follow : std::uint8_t { never, before_slash, always };
  static constexpr std::uint32_t owner = 1000;

  FileTree(std::filesystem::path directory, FileTime start);
  FileTree(const FileTree&) = delete;
  FileTree& operator=(const FileTree&) = delete;

  /// Succeeds if only the last name is missing.
  Result<FilePlace> locate(std::string_view path, Follow follow);
  /// Reads the directory's remaining entries from the disk.
  Result<> load_entries(Inode& directory);

  std::shared_ptr<Inode> make_node(unsigned mode, FileTime time);
  /// Puts a node that is as old as the disk's at the path, with any directories that it needs.
  Inode& plant(const std::filesystem::path& path, unsigned mode);

  Result<std::size_t> read(const Inode& file, std::uint64_t position, std::span<char> bytes) const;
  /// Brings the file into memory, at this size.
  Result<> resize(Inode& file, std::uint64_t size);

 private:
  std::shared_ptr<Inode> entry(Inode& directory, std::string_view name);
  std::shared_ptr<Inode> copy_from_disk(const std::string& path);

  std::filesystem::path directory_;
  FileTime disk_time_;
  std::uint64_t made_ = 0;
  std::uint64_t bytes_held_ = 0;
  std::shared_ptr<Inode> root_;
};

}  // namespace loopsim
