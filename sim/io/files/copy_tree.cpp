#include "sim/io/files/copy_tree.h"

namespace loopsim {
namespace {

using Path = std::filesystem::path;

FileSystem::Result<> copy_entries(FileSystem& files, const Path& from, const Path& to, const TreeCopy& how) {
  const auto entries = files.make_directory(to, 0777).and_then([&] { return files.list(from); });
  if (!entries) return std::unexpected(entries.error());
  for (const DirectoryEntry& entry : *entries) {
    if (const auto copied = copy_tree(files, from / entry.name, to / entry.name, how); !copied) return copied;
  }
  return {};
}

FileSystem::Result<> copy_link(FileSystem& files, const Path& from, const Path& to, const TreeCopy& how) {
  return files.read_link(from).and_then([&](const std::string& text) {
    const bool stays = how.keeps_link_text || text.starts_with('/');
    return files.symlink(stays ? Path(text) : (how.directory / from.parent_path() / text).lexically_normal(), to);
  });
}

double seconds(FileTime time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

FileSystem::Result<> copy_tree(FileSystem& files, const std::string& from, const std::string& to, const TreeCopy& how) {
  const auto source = files.status(FileSystem::Link{from});
  if (!source) return std::unexpected(source.error());
  const FileKind kind = kind_of(*source);
  if (kind == FileKind::link) return copy_link(files, from, to, how);
  if (kind == FileKind::fifo || kind == FileKind::socket) return std::unexpected(std::errc::invalid_argument);
  const auto copied =
      kind == FileKind::directory ? copy_entries(files, from, to, how) : files.copy(from, to, how.flags);
  return copied.and_then([&] { return files.set_mode(to, static_cast<int>(source->mode)); }).and_then([&] {
    return how.keeps_times ? files.set_times(to, seconds(source->accessed), seconds(source->modified))
                           : FileSystem::Result<>();
  });
}

}  // namespace loopsim
