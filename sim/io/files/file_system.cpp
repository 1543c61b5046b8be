#include "sim/io/files/file_system.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "sim/core/world.h"
#include "sim/io/files/real_file_system.h"
#include "sim/io/files/virtual_file_system.h"

namespace loopsim {

FileKind kind_of(const FileStatus& status) {
  switch (status.mode & S_IFMT) {
    case S_IFREG: return FileKind::file;
    case S_IFDIR: return FileKind::directory;
    case S_IFLNK: return FileKind::link;
    case S_IFIFO: return FileKind::fifo;
    case S_IFSOCK: return FileKind::socket;
    case S_IFCHR: return FileKind::character;
    case S_IFBLK: return FileKind::block;
    default: return FileKind::unknown;
  }
}

std::unique_ptr<FileSystem> FileSystem::create(const World& world, const std::string& directory,
                                               std::function<FileTime()> date) {
  if (world.io == IoMode::real) return make_real_file_system(directory);
  return make_virtual_file_system(world, directory, std::move(date));
}

FileSystem::Result<std::string> FileSystem::read_to_end(Descriptor file) {
  constexpr std::size_t least_room = 16384;
  std::string content;
  for (;;) {
    const std::size_t filled = content.size();
    content.resize(filled + std::max(filled, least_room));
    const auto count = read(file, std::span(content).subspan(filled), {});
    if (!count) return std::unexpected(count.error());
    content.resize(filled + *count);
    if (*count == 0) return content;
  }
}

FileSystem::Result<> FileSystem::write_all(Descriptor file, std::span<const char> bytes) {
  while (!bytes.empty()) {
    const auto count = write(file, bytes, {});
    if (!count) return std::unexpected(count.error());
    bytes = bytes.subspan(*count);
  }
  return {};
}

FileSystem::Result<std::string> FileSystem::read_file(const std::string& path) {
  return open(path, O_RDONLY, 0).and_then([this](Descriptor file) {
    auto content = read_to_end(file);
    std::ignore = close(file);
    return content;
  });
}

FileSystem::Result<std::vector<DirectoryEntry>> FileSystem::list_tree(const std::string& path) {
  auto tree = list(path);
  for (std::size_t index = 0; tree && index < tree->size(); ++index) {
    const std::string folder = (*tree)[index].name + '/';
    if ((*tree)[index].kind == FileKind::file) continue;
    const std::string whole_path = (path + '/').append(folder);
    if (status(whole_path).transform(kind_of) != FileKind::directory) continue;
    const auto entries = list(whole_path);
    if (!entries) return entries;
    for (const auto& [name, kind] : *entries) tree->push_back({folder + name, kind});
  }
  return tree;
}

}  // namespace loopsim
