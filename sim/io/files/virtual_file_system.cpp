#include "sim/io/files/virtual_file_system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "sim/core/halt.h"
#include "sim/core/world.h"
#include "sim/io/files/file_tree.h"

namespace loopsim {
namespace {

using enum std::errc;
using Follow = FileTree::Follow;
using Node = std::shared_ptr<Inode>;
using std::unexpected;

constexpr unsigned creation_mask = 022;
constexpr unsigned permission_bits = 07777;
constexpr FileSystem::Descriptor first_descriptor = 17;  // Node holds the lower ones itself.

struct OpenFile {
  Node node;
  int flags = 0;
  std::uint64_t position = 0;

  [[nodiscard]] bool reads() const { return (flags & O_ACCMODE) != O_WRONLY; }
  [[nodiscard]] bool writes() const { return (flags & O_ACCMODE) != O_RDONLY; }
};

FileTime from_seconds(double seconds) {
  constexpr double furthest = 9e9;  // What fits in nanoseconds.
  const double whole = std::floor(std::clamp(std::isnan(seconds) ? 0 : seconds, -furthest, furthest));
  const std::chrono::duration<double> fraction(std::abs(whole) < furthest ? seconds - whole : 0);
  return std::chrono::seconds(static_cast<std::int64_t>(whole)) +
         std::chrono::floor<std::chrono::microseconds>(fraction);
}

// Where a call could fail in two ways, the checks are in the order of Linux's.
class VirtualFileSystem final : public FileSystem {
 public:
  VirtualFileSystem(const World& world, const std::string& directory, std::function<FileTime()> date)
      : date_(std::move(date)), tree_(directory, date_()), random_(world.seed) {
    tree_.plant("/tmp", S_IFDIR | 0777);
    tree_.plant("/dev/null", S_IFCHR | 0666);
    for (const auto& [path, content] : world.files) {
      Inode& file = tree_.plant(path, S_IFREG | 0644);
      if (file.is(FileKind::file) && tree_.resize(file, content.size())) file.content = content;
    }
    for (const Descriptor standard : {0, 1, 2}) {
      open_[standard] = {tree_.make_node(S_IFIFO | 0600, date_()), standard == 0 ? O_RDONLY : O_WRONLY};
    }
  }

  Result<Descriptor> open(const std::string& path, int flags, int mode) override {
    const bool creates = (flags & O_CREAT) != 0;
    const bool is_exclusive = creates && (flags & O_EXCL) != 0;
    const auto place = tree_.locate(path, is_exclusive || (flags & O_NOFOLLOW) != 0 ? Follow::never : Follow::always);
    if (!place) return unexpected(place.error());
    if (creates && place->ends_in_slash && !place->is_special()) return unexpected(is_a_directory);
    if (is_exclusive && place->node) return unexpected(file_exists);
    const auto node = creates && !place->node
                          ? add(*place, S_IFREG | (mode & permission_bits & ~creation_mask))
                          : existing(*place).and_then([&](const Node& found) { return reopen(found, flags); });
    return node.transform([&](const Node& opened) {
      const Descriptor file = freed_.empty() ? unused_++ : freed_.extract(freed_.begin()).value();
      open_[file] = {opened, flags};
      return file;
    });
  }

  Result<> close(Descriptor file) override {
    if (open_.erase(file) == 0) return unexpected(bad_file_descriptor);
    if (file >= first_descriptor) freed_.insert(file);
    return {};
  }

  Result<std::size_t> read(Descriptor descriptor, std::span<char> bytes, Position position) override {
    OpenFile* file = opened(descriptor);
    if (file == nullptr || !file->reads()) return unexpected(bad_file_descriptor);
    if (file->node->is(FileKind::directory)) return unexpected(is_a_directory);
    const auto count = tree_.read(*file->node, position.value_or(file->position), bytes);
    if (count && !position) file->position += *count;
    return count;
  }

  Result<std::size_t> write(Descriptor descriptor, std::span<const char> bytes, Position position) override {
    OpenFile* file = opened(descriptor);
    if (file == nullptr || !file->writes()) return unexpected(bad_file_descriptor);
    Inode& node = *file->node;
    if (bytes.empty() || !node.is(FileKind::file)) return bytes.size();
    const std::uint64_t start = (file->flags & O_APPEND) != 0 ? node.status.size : position.value_or(file->position);
    return resize(node, std::max(node.status.size, start + bytes.size())).transform([&] {
      std::ranges::copy(bytes, node.content.data() + start);
      if (!position) file->position = start + bytes.size();
      return bytes.size();
    });
  }

  Result<> truncate(Descriptor descriptor, std::uint64_t size) override {
    const OpenFile* file = opened(descriptor);
    if (file == nullptr) return unexpected(bad_file_descriptor);
    if (!file->writes() || !file->node->is(FileKind::file)) return unexpected(invalid_argument);
    return resize(*file->node, size);
  }

  Result<> sync(Descriptor descriptor) override {
    return find(descriptor).and_then([](const Node& node) -> Result<> {
      if (!node->is(FileKind::file) && !node->is(FileKind::directory)) return unexpected(invalid_argument);
      return {};
    });
  }

  Result<FileStatus> status(const Target& target) override {
    return find(target).transform([](const Node& node) {
      constexpr std::uint64_t sector = 512;
      FileStatus status = node->status;
      const std::uint64_t stored = node->is(FileKind::link) ? 0 : status.size;
      status.blocks = (stored + status.block_size - 1) / status.block_size * (status.block_size / sector);
      return status;
    });
  }

  Result<> access(const std::string& path, int mode) override {
    return find(path).and_then([mode](const Node& node) { return allowed(*node, mode); });
  }

  Result<> set_mode(const Target& target, int mode) override {
    return change(target,
                  [mode](FileStatus& status) { status.mode = (status.mode & S_IFMT) | (mode & permission_bits); });
  }

  Result<> set_owner(const Target& target, std::uint32_t user, std::uint32_t group) override {
    const auto is_own = [](std::uint32_t id) { return id == same_id || id == FileTree::owner; };
    if (find(target) && !(is_own(user) && is_own(group))) return unexpected(operation_not_permitted);
    return change(target, [](FileStatus&) {});
  }

  Result<> set_times(const Target& target, double accessed, double modified) override {
    return change(target, [&](FileStatus& status) {
      status.accessed = from_seconds(accessed);
      status.modified = from_seconds(modified);
    });
  }

  Result<> make_directory(const std::string& path, int mode) override {
    return vacancy(path, FileKind::directory)
        .and_then([&](const FilePlace& place) { return add(place, S_IFDIR | (mode & 01777 & ~creation_mask)); })
        .transform([](const Node&) {});
  }

  Result<std::string> make_temporary_directory(const std::string& prefix) override {
    constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    for (;;) {
      std::string path = prefix;
      for (int added = 0; added < 6; ++added) path += alphabet[random_() % alphabet.size()];
      const auto made = make_directory(path, 0700);
      if (made || made.error() != file_exists) return made.transform([&] { return path; });
    }
  }

  Result<> remove_directory(const std::string& path) override {
    return tree_.locate(path, Follow::never).and_then([this](const FilePlace& place) -> Result<> {
      if (place.name == "..") return unexpected(directory_not_empty);
      if (place.is_special()) return unexpected(place.name.empty() ? device_or_resource_busy : invalid_argument);
      return removable(place, true).transform([&] { remove(place); });
    });
  }

  Result<std::vector<DirectoryEntry>> list(const std::string& path) override {
    const auto node = find(path);
    if (!node) return unexpected(node.error());
    Inode& directory = **node;
    if (!directory.is(FileKind::directory)) return unexpected(not_a_directory);
    return allowed(directory, R_OK).and_then([&] { return tree_.load_entries(directory); }).transform([&] {
      std::vector<DirectoryEntry> all;
      all.reserve(directory.entries.size());
      for (const auto& [name, entry] : directory.entries) all.push_back({name, kind_of(entry->status)});
      return all;
    });
  }

  Result<> unlink(const std::string& path) override {
    return tree_.locate(path, Follow::never).and_then([this](const FilePlace& place) {
      return existing(place).and_then([&](const Node&) { return removable(place, false); }).transform([&] {
        remove(place);
      });
    });
  }

  Result<> rename(const std::string& from, const std::string& to) override {
    const auto source = tree_.locate(from, Follow::never);
    if (!source) return unexpected(source.error());
    const auto target = tree_.locate(to, Follow::never);
    if (!target) return unexpected(target.error());
    if (source->is_special() || target->is_special()) return unexpected(device_or_resource_busy);
    if (!source->node) return unexpected(no_such_file_or_directory);
    const bool is_directory = source->node->is(FileKind::directory);
    if (!is_directory && (source->ends_in_slash || target->ends_in_slash)) return unexpected(not_a_directory);
    if (target->is_below(source->node.get())) return unexpected(invalid_argument);
    if (source->is_below(target->node.get())) return unexpected(directory_not_empty);
    if (source->node == target->node) return {};
    return allowed(source->parent(), W_OK)
        .and_then([&] { return target->node ? removable(*target, is_directory) : allowed(target->parent(), W_OK); })
        .transform([&] {
          if (target->node) remove(*target);
          set_entry(*source, nullptr);
          set_entry(*target, source->node);
        });
  }

  Result<> link(const std::string& from, const std::string& to) override {
    const auto node = find(Link{from});
    if (!node) return unexpected(node.error());
    return vacancy(to, FileKind::file).and_then([&](const FilePlace& place) -> Result<> {
      if ((*node)->is(FileKind::directory)) return unexpected(operation_not_permitted);
      return allowed(place.parent(), W_OK).transform([&] {
        ++(*node)->status.links;
        set_entry(place, *node);
      });
    });
  }

  Result<> symlink(const std::string& target, const std::string& path) override {
    if (target.empty()) return unexpected(no_such_file_or_directory);
    return vacancy(path, FileKind::link)
        .and_then([this](const FilePlace& place) { return add(place, S_IFLNK | 0777); })
        .transform([&](const Node& node) {
          node->content = target;
          node->status.size = target.size();
        });
  }

  Result<std::string> read_link(const std::string& path) override {
    return find(Link{path}).and_then([](const Node& node) -> Result<std::string> {
      if (!node->is(FileKind::link)) return unexpected(invalid_argument);
      return node->content;
    });
  }

  Result<std::string> real_path(const std::string& path) override {
    return tree_.locate(path, Follow::always).and_then([](const FilePlace& place) {
      return existing(place).transform([&](const Node&) { return place.real_path(); });
    });
  }

  Result<> copy(const std::string& from, const std::string& to, int flags) override {
    const auto source = open(from, O_RDONLY, 0);
    if (!source) return unexpected(source.error());
    const int exclusive = (flags & UV_FS_COPYFILE_EXCL) != 0 ? O_EXCL : 0;
    const auto copied = open(to, O_WRONLY | O_CREAT | exclusive, 0600).and_then([&](Descriptor target) {
      const auto filled = fill(target, *source, flags);
      std::ignore = close(target);
      if (!filled) std::ignore = unlink(to);
      return filled;
    });
    std::ignore = close(*source);
    return copied;
  }

 private:
  static Result<> allowed(const Inode& node, unsigned wanted) {
    if (!node.permits(wanted)) return unexpected(permission_denied);
    return {};
  }

  static Result<Node> existing(const FilePlace& place) {
    if (!place.node) return unexpected(no_such_file_or_directory);
    if (place.ends_in_slash && !place.node->is(FileKind::directory)) return unexpected(not_a_directory);
    return place.node;
  }

  OpenFile* opened(Descriptor descriptor) {
    const auto found = open_.find(descriptor);
    return found == open_.end() ? nullptr : &found->second;
  }

  Result<Node> find(const Target& target) {
    if (const auto* descriptor = std::get_if<Descriptor>(&target)) {
      if (const OpenFile* file = opened(*descriptor)) return file->node;
      return unexpected(bad_file_descriptor);
    }
    if (const auto* link = std::get_if<Link>(&target)) {
      return tree_.locate(link->path, Follow::before_slash).and_then(existing);
    }
    return tree_.locate(std::get<std::string>(target), Follow::always).and_then(existing);
  }

  /// A place for something new.
  Result<FilePlace> vacancy(const std::string& path, FileKind kind) {
    auto place = tree_.locate(path, Follow::never);
    if (place && place->node) return unexpected(file_exists);
    if (place && place->ends_in_slash && kind != FileKind::directory) return unexpected(no_such_file_or_directory);
    return place;
  }

  Result<Node> reopen(const Node& node, int flags) {
    const OpenFile file{node, flags};
    const bool truncates = (flags & O_TRUNC) != 0;
    const bool changes = file.writes() || truncates;
    if (node->is(FileKind::directory)) {
      if (changes || (flags & O_CREAT) != 0) return unexpected(is_a_directory);
    } else if ((flags & O_DIRECTORY) != 0) {
      return unexpected(not_a_directory);
    } else if (node->is(FileKind::link)) {
      return unexpected(too_many_symbolic_link_levels);
    } else if (!node->is(FileKind::file) && !node->origin.empty()) {
      throw Halt::refusal("opening a device or pipe (" + node->origin + ") is not modelled");
    }
    return allowed(*node, (file.reads() ? R_OK : 0) | (changes ? W_OK : 0))
        .and_then([&] { return truncates && node->is(FileKind::file) ? resize(*node, 0) : Result<>(); })
        .transform([&] { return node; });
  }

  Result<> fill(Descriptor target, Descriptor source, int flags) {
    const Node node = opened(source)->node;
    if (node == opened(target)->node) return {};
    if ((flags & UV_FS_COPYFILE_FICLONE_FORCE) != 0) return unexpected(not_supported);
    return truncate(target, 0)
        .and_then([&] { return set_mode(target, static_cast<int>(node->status.mode)); })
        .and_then([&] { return read_to_end(source); })
        .and_then([&](const std::string& content) { return write_all(target, content); });
  }

  Result<> resize(Inode& file, std::uint64_t size) {
    file.status.modified = file.status.changed = date_();
    return tree_.resize(file, size);
  }

  Result<> change(const Target& target, const std::function<void(FileStatus&)>& edit) {
    return find(target).transform([&](const Node& node) {
      edit(node->status);
      node->status.changed = date_();
    });
  }

  void set_entry(const FilePlace& place, const Node& node) {
    Inode& parent = place.parent();
    parent.status.modified = parent.status.changed = date_();
    if (node) node->status.changed = date_();
    if (node || !parent.origin.empty()) {
      parent.entries[place.name] = node;
    } else {
      parent.entries.erase(place.name);
    }
  }

  Result<Node> add(const FilePlace& place, unsigned mode) {
    return allowed(place.parent(), W_OK).transform([&] {
      Node node = tree_.make_node(mode, date_());
      set_entry(place, node);
      return node;
    });
  }

  Result<> removable(const FilePlace& place, bool as_directory) {
    if (!place.node) return unexpected(no_such_file_or_directory);
    if (!place.parent().permits(W_OK)) return unexpected(permission_denied);
    if (place.node->is(FileKind::directory) != as_directory) {
      return unexpected(as_directory ? not_a_directory : is_a_directory);
    }
    if (!as_directory) return {};
    return tree_.load_entries(*place.node).and_then([&]() -> Result<> {
      if (!place.node->entries.empty()) return unexpected(directory_not_empty);
      return {};
    });
  }

  void remove(const FilePlace& place) {
    FileStatus& status = place.node->status;
    status.links = place.node->is(FileKind::directory) ? 0 : status.links - 1;
    status.changed = date_();
    set_entry(place, nullptr);
  }

  std::function<FileTime()> date_;
  FileTree tree_;
  std::mt19937 random_;
  std::map<Descriptor, OpenFile> open_;
  std::set<Descriptor> freed_;
  Descriptor unused_ = first_descriptor;
};

}  // namespace

std::unique_ptr<FileSystem> make_virtual_file_system(const World& world, const std::string& directory,
                                                     std::function<FileTime()> date) {
  return std::make_unique<VirtualFileSystem>(world, directory, std::move(date));
}

}  // namespace loopsim
