#include "sim/io/files/file_tree.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "sim/core/halt.h"
#include "sim/io/files/footprint.h"

namespace loopsim {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t block_size = 4096;
constexpr unsigned plain_directory = S_IFDIR | 0755;
constexpr int most_links_followed = 40;
constexpr std::uint64_t most_gigabytes_held = 2;

auto last_error() { return std::unexpected(static_cast<std::errc>(errno)); }

/// Only what a version control system keeps.
unsigned portable_mode(unsigned mode) {
  if (S_ISLNK(mode)) return S_IFLNK | 0777;
  if (S_ISDIR(mode)) return plain_directory;
  return (mode & S_IFMT) | ((mode & S_IXUSR) != 0 ? 0755 : 0644);
}

/// FNV-1a, cut to fit a JavaScript number.
std::uint64_t inode_number(std::string_view path) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : path) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return (hash ^ hash >> 48U) & 0xffff'ffff'ffff;
}

}  // namespace

bool FilePlace::is_below(const Inode* directory) const {
  return std::ranges::contains(trail, directory, &Step::directory);
}

std::string FilePlace::real_path() const {
  fs::path path = "/";
  for (const Step& step : trail) path /= step.name;
  return is_special() ? path : path / name;
}

FileTree::FileTree(fs::path directory, FileTime start)
    : directory_(std::move(directory)),
      disk_time_(start - std::chrono::hours(1)),
      root_(make_node(plain_directory, disk_time_)) {
  root_->origin = "/";
}

std::shared_ptr<Inode> FileTree::make_node(unsigned mode, FileTime time) {
  const std::shared_ptr<Inode> node(new Inode, [this](Inode* unused) {
    if (unused->is(FileKind::file)) bytes_held_ -= unused->content.size();
    delete unused;
  });
  node->status = {.device = 1,
                  .mode = mode,
                  .links = S_ISDIR(mode) ? 2U : 1U,
                  .user = owner,
                  .group = owner,
                  .block_size = block_size,
                  .inode = ++made_,
                  .size = S_ISDIR(mode) ? block_size : 0,
                  .accessed = time,
                  .modified = time,
                  .changed = time,
                  .born = time};
  return node;
}

std::shared_ptr<Inode> FileTree::copy_from_disk(const std::string& path) {
  FootprintRecording::note(path, Footprint::Depth::presence);
  struct stat found{};
  if (lstat(path.c_str(), &found) != 0) return nullptr;
  auto node = make_node(portable_mode(found.st_mode), disk_time_);
  --made_;  // How much of the disk a run looks at depends on where the program is.
  node->status.inode = inode_number(fs::path(path).lexically_relative(directory_).native());
  if (S_ISLNK(found.st_mode)) {
    std::error_code ignored;
    node->content = fs::read_symlink(path, ignored);
    node->status.size = node->content.size();
    return node;
  }
  node->origin = path;
  if (S_ISREG(found.st_mode)) node->status.size = found.st_size;
  return node;
}

std::shared_ptr<Inode> FileTree::entry(Inode& directory, std::string_view name) {
  if (const auto known = directory.entries.find(name); known != directory.entries.end()) return known->second;
  if (directory.origin.empty()) return nullptr;
  return directory.entries[std::string(name)] = copy_from_disk(fs::path(directory.origin) / name);
}

FileTree::Result<> FileTree::load_entries(Inode& directory) {
  if (directory.origin.empty()) return {};
  FootprintRecording::note(directory.origin, Footprint::Depth::content);
  std::error_code error;
  for (fs::directory_iterator found(directory.origin, error), end; found != end; found.increment(error)) {
    entry(directory, found->path().filename().native());
  }
  if (error) return std::unexpected(static_cast<std::errc>(error.value()));
  directory.origin.clear();
  std::erase_if(directory.entries, [](const auto& named) { return !named.second; });
  return {};
}

FileTree::Result<FilePlace> FileTree::locate(std::string_view path, Follow follow) {
  using enum std::errc;
  if (path.empty()) return std::unexpected(no_such_file_or_directory);
  if (path.size() >= PATH_MAX) return std::unexpected(filename_too_long);
  std::string text = path.starts_with('/') ? std::string(path) : (directory_.native() + '/').append(path);
  FilePlace place{.trail = {{"", root_.get()}}, .name = "", .node = root_};
  int links = 0;
  for (std::size_t start = text.find_first_not_of('/'); start != std::string::npos;) {
    const std::size_t end = std::min(text.find('/', start), text.size());
    place.name.assign(text, start, end - start);
    start = text.find_first_not_of('/', end);
    const bool is_last = start == std::string::npos;
    place.ends_in_slash = end < text.size();

    if (!place.parent().permits(X_OK)) return std::unexpected(permission_denied);
    if (place.name.size() > NAME_MAX) return std::unexpected(filename_too_long);
    if (place.is_special()) {
      if (place.name == ".." && place.trail.size() > 1) place.trail.pop_back();
      place.node = place.trail.size() > 1 ? entry(*place.trail.end()[-2].directory, place.trail.back().name) : root_;
      continue;
    }
    place.node = entry(place.parent(), place.name);
    const bool follows =
        !is_last || follow == Follow::always || (follow == Follow::before_slash && place.ends_in_slash);
    if (place.node && place.node->is(FileKind::link) && follows) {
      if (++links > most_links_followed) return std::unexpected(too_many_symbolic_link_levels);
      text.replace(0, end, place.node->content);
      if (text.starts_with('/')) place = {.trail = {place.trail.front()}, .name = "", .node = root_};
      start = text.find_first_not_of('/');
    } else if (!is_last) {
      if (!place.node) return std::unexpected(no_such_file_or_directory);
      if (!place.node->is(FileKind::directory)) return std::unexpected(not_a_directory);
      place.trail.push_back({place.name, place.node.get()});
    }
  }
  return place;
}

Inode& FileTree::plant(const fs::path& path, unsigned mode) {
  const fs::path whole = (directory_ / path).lexically_normal();
  const bool is_directory = S_ISDIR(mode);
  const auto known = locate(whole.native(), Follow::always);
  if (is_directory && known && known->node && known->node->is(FileKind::directory)) return *known->node;
  Inode& parent = plant(whole.parent_path(), plain_directory);
  if (!whole.has_filename()) return parent;
  return *(parent.entries[whole.filename()] = make_node(mode, disk_time_));
}

FileTree::Result<std::size_t> FileTree::read(const Inode& file, std::uint64_t position, std::span<char> bytes) const {
  if (file.origin.empty()) {
    return position < file.content.size() ? file.content.copy(bytes.data(), bytes.size(), position) : 0;
  }
  FootprintRecording::note(file.origin, Footprint::Depth::content);
  const int disk = open(file.origin.c_str(), O_RDONLY | O_CLOEXEC);
  if (disk < 0) return last_error();
  const ssize_t count = pread(disk, bytes.data(), bytes.size(), static_cast<off_t>(position));
  const auto result = count < 0 ? Result<std::size_t>(last_error()) : count;
  close(disk);
  return result;
}

FileTree::Result<> FileTree::resize(Inode& file, std::uint64_t size) {
  const std::uint64_t held = bytes_held_ - file.content.size() + size;
  if (held > most_gigabytes_held << 30U) {
    throw Halt::limit(fmt::format("the program wrote more than {} GB of files, which are kept in memory; use --io real",
                                  most_gigabytes_held));
  }
  bytes_held_ = held;
  file.content.resize(size);
  if (size < file.content.capacity() / 4) file.content.shrink_to_fit();
  if (!file.origin.empty() && size > 0) {
    if (const auto copied = read(file, 0, file.content); !copied) return std::unexpected(copied.error());
  }
  file.origin.clear();
  file.status.size = size;
  return {};
}

}  // namespace loopsim
