#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <variant>
#include <vector>

namespace loopsim {

struct World;

/// Since 1970.
using FileTime = std::chrono::nanoseconds;

/// As `struct stat`.
struct FileStatus {
  std::uint64_t device = 0, mode = 0, links = 0, user = 0, group = 0, special_device = 0;
  std::uint64_t block_size = 0, inode = 0, size = 0, blocks = 0;
  FileTime accessed{}, modified{}, changed{}, born{};
};

/// Numbered as libuv numbers them.
enum class FileKind : std::uint8_t { unknown, file, directory, link, fifo, socket, character, block };
FileKind kind_of(const FileStatus& status);

struct DirectoryEntry {
  std::string name;
  FileKind kind;

  bool operator==(const DirectoryEntry&) const = default;
};

/// Linux's file calls. Flags, modes and errors are the system's; relative paths start at the program's directory.
class FileSystem {
 public:
  template <class T = void>
  using Result = std::expected<T, std::errc>;
  using Descriptor = int;
  /// A path whose last link is not followed.
  struct Link {
    std::string path;
  };
  using Target = std::variant<Descriptor, std::string, Link>;
  /// None means the descriptor's own position, which then moves.
  using Position = std::optional<std::uint64_t>;
  /// As an owner's id, leaves it as it is.
  static constexpr std::uint32_t same_id = -1;

  /// The kind that the world asks for. `date` tells a virtual one the time.
  static std::unique_ptr<FileSystem> create(const World& world, const std::string& directory,
                                            std::function<FileTime()> date);
  virtual ~FileSystem() = default;

  virtual Result<Descriptor> open(const std::string& path, int flags, int mode) = 0;
  virtual Result<> close(Descriptor file) = 0;
  virtual Result<std::size_t> read(Descriptor file, std::span<char> bytes, Position position) = 0;
  virtual Result<std::size_t> write(Descriptor file, std::span<const char> bytes, Position position) = 0;
  virtual Result<> truncate(Descriptor file, std::uint64_t size) = 0;
  virtual Result<> sync(Descriptor file) = 0;

  virtual Result<FileStatus> status(const Target& target) = 0;
  virtual Result<> access(const std::string& path, int mode) = 0;
  virtual Result<> set_mode(const Target& target, int mode) = 0;
  virtual Result<> set_owner(const Target& target, std::uint32_t user, std::uint32_t group) = 0;
  /// In seconds since 1970, kept to the microsecond.
  virtual Result<> set_times(const Target& target, double accessed, double modified) = 0;

  virtual Result<> make_directory(const std::string& path, int mode) = 0;
  /// Gives the prefix, and the six characters that it added.
  virtual Result<std::string> make_temporary_directory(const std::string& prefix) = 0;
  virtual Result<> remove_directory(const std::string& path) = 0;
  /// Sorted by name.
  virtual Result<std::vector<DirectoryEntry>> list(const std::string& path) = 0;

  virtual Result<> unlink(const std::string& path) = 0;
  virtual Result<> rename(const std::string& from, const std::string& to) = 0;
  virtual Result<> link(const std::string& from, const std::string& to) = 0;
  virtual Result<> symlink(const std::string& target, const std::string& path) = 0;
  virtual Result<std::string> read_link(const std::string& path) = 0;
  virtual Result<std::string> real_path(const std::string& path) = 0;
  /// With libuv's `UV_FS_COPYFILE_` flags.
  virtual Result<> copy(const std::string& from, const std::string& to, int flags) = 0;

  // Made of the calls above.

  Result<std::string> read_to_end(Descriptor file);
  Result<> write_all(Descriptor file, std::span<const char> bytes);
  Result<std::string> read_file(const std::string& path);
  /// Everything below the path, level by level, named relative to it. Links to directories are entered.
  Result<std::vector<DirectoryEntry>> list_tree(const std::string& path);
};

}  // namespace loopsim
