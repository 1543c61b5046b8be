#include "sim/io/files/real_file_system.h"

#include <uv.h>

#include <mutex>
#include <set>

#include "sim/io/files/footprint.h"

namespace loopsim {
namespace {

template <class T = void>
using Result = FileSystem::Result<T>;

/// Makes one of libuv's synchronous requests, and reads its answer before that is freed.
template <class Read, class Call, class... Args>
Result<std::invoke_result_t<Read, uv_fs_t&>> ask(Read read, Call call, Args... args) {
  uv_fs_t request{};
  const std::unique_ptr<uv_fs_t, void (*)(uv_fs_t*)> cleanup(&request, uv_fs_req_cleanup);
  const int status = call(nullptr, &request, args..., nullptr);
  if (status < 0) return std::unexpected(static_cast<std::errc>(-status));
  if constexpr (std::is_void_v<std::invoke_result_t<Read, uv_fs_t&>>) {
    return {};
  } else {
    return read(request);
  }
}

void nothing(uv_fs_t&) {}
std::size_t count(uv_fs_t& request) { return request.result; }
std::string text(uv_fs_t& request) { return static_cast<const char*>(request.ptr); }

FileStatus file_status(uv_fs_t& request) {
  const auto time = [](uv_timespec_t at) { return std::chrono::seconds(at.tv_sec) + FileTime(at.tv_nsec); };
  const uv_stat_t& found = request.statbuf;
  return {found.st_dev,        found.st_mode,       found.st_nlink,      found.st_uid,           found.st_gid,
          found.st_rdev,       found.st_blksize,    found.st_ino,        found.st_size,          found.st_blocks,
          time(found.st_atim), time(found.st_mtim), time(found.st_ctim), time(found.st_birthtim)};
}

std::vector<DirectoryEntry> entries(uv_fs_t& request) {
  std::vector<DirectoryEntry> all;
  for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;) {
    all.push_back({entry.name, static_cast<FileKind>(entry.type)});
  }
  return all;
}

class RealFileSystem final : public FileSystem {
 public:
  explicit RealFileSystem(std::string directory) : directory_(std::move(directory)) {}
  RealFileSystem(const RealFileSystem&) = delete;
  RealFileSystem& operator=(const RealFileSystem&) = delete;
  ~RealFileSystem() override {
    for (const Descriptor file : opened_) std::ignore = ask(nothing, uv_fs_close, file);
  }

  Result<Descriptor> open(const std::string& path, int flags, int mode) override {
    if ((flags & O_ACCMODE) == O_RDONLY) FootprintRecording::note(at(path), Footprint::Depth::content);
    return ask(count, uv_fs_open, at(path).c_str(), flags, mode).transform([this](std::size_t number) {
      const std::scoped_lock lock(mutex_);
      return *opened_.insert(static_cast<Descriptor>(number)).first;
    });
  }

  Result<> close(Descriptor file) override {
    if (is_standard(file)) return {};  // loopsim still needs them.
    const std::scoped_lock lock(mutex_);
    return ask(nothing, uv_fs_close, opened_.erase(file) > 0 ? file : -1);
  }

  Result<std::size_t> read(Descriptor file, std::span<char> bytes, Position position) override {
    const uv_buf_t buffer{bytes.data(), bytes.size()};
    return ask(count, uv_fs_read, own(file), &buffer, 1U, offset(position));
  }

  Result<std::size_t> write(Descriptor file, std::span<const char> bytes, Position position) override {
    const uv_buf_t buffer{const_cast<char*>(bytes.data()), bytes.size()};
    return ask(count, uv_fs_write, own(file), &buffer, 1U, offset(position));
  }

  Result<> truncate(Descriptor file, std::uint64_t size) override {
    return ask(nothing, uv_fs_ftruncate, own(file), offset(size));
  }
  Result<> sync(Descriptor file) override { return ask(nothing, uv_fs_fsync, own(file)); }

  Result<FileStatus> status(const Target& target) override {
    if (const auto* path = std::get_if<std::string>(&target)) {
      FootprintRecording::note(at(*path), Footprint::Depth::presence);
    }
    return ask_of(target, file_status, uv_fs_fstat, uv_fs_stat, uv_fs_lstat);
  }
  Result<> access(const std::string& path, int mode) override {
    return ask(nothing, uv_fs_access, at(path).c_str(), mode);
  }
  Result<> set_mode(const Target& target, int mode) override {
    return ask_of(target, nothing, uv_fs_fchmod, uv_fs_chmod, uv_fs_chmod, mode);
  }
  Result<> set_owner(const Target& target, std::uint32_t user, std::uint32_t group) override {
    return ask_of(target, nothing, uv_fs_fchown, uv_fs_chown, uv_fs_lchown, user, group);
  }
  Result<> set_times(const Target& target, double accessed, double modified) override {
    return ask_of(target, nothing, uv_fs_futime, uv_fs_utime, uv_fs_lutime, accessed, modified);
  }

  Result<> make_directory(const std::string& path, int mode) override {
    return ask(nothing, uv_fs_mkdir, at(path).c_str(), mode);
  }
  Result<std::string> make_temporary_directory(const std::string& prefix) override {
    const std::string blanks = "XXXXXX";
    const auto name = [&](uv_fs_t& request) {
      const std::string made = request.path;
      return prefix + made.substr(made.size() - blanks.size());
    };
    return ask(name, uv_fs_mkdtemp, at(prefix + blanks).c_str());
  }
  Result<> remove_directory(const std::string& path) override { return ask(nothing, uv_fs_rmdir, at(path).c_str()); }
  Result<std::vector<DirectoryEntry>> list(const std::string& path) override {
    auto all = ask(entries, uv_fs_scandir, at(path).c_str(), 0);
    if (!all) return all;
    for (auto& [name, kind] : *all) {
      // Some file systems do not say.
      if (kind == FileKind::unknown) kind = status(Link{(path + '/').append(name)}).transform(kind_of).value_or(kind);
    }
    return all;
  }

  Result<> unlink(const std::string& path) override { return ask(nothing, uv_fs_unlink, at(path).c_str()); }
  Result<> rename(const std::string& from, const std::string& to) override {
    return ask(nothing, uv_fs_rename, at(from).c_str(), at(to).c_str());
  }
  Result<> link(const std::string& from, const std::string& to) override {
    return ask(nothing, uv_fs_link, at(from).c_str(), at(to).c_str());
  }
  Result<> symlink(const std::string& target, const std::string& path) override {
    return ask(nothing, uv_fs_symlink, target.c_str(), at(path).c_str(), 0);
  }
  Result<std::string> read_link(const std::string& path) override {
    return ask(text, uv_fs_readlink, at(path).c_str());
  }
  Result<std::string> real_path(const std::string& path) override {
    return ask(text, uv_fs_realpath, at(path).c_str());
  }
  Result<> copy(const std::string& from, const std::string& to, int flags) override {
    return ask(nothing, uv_fs_copyfile, at(from).c_str(), at(to).c_str(), flags);
  }

 private:
  static bool is_standard(Descriptor file) { return file >= 0 && file <= 2; }
  static std::int64_t offset(Position position) { return position ? static_cast<std::int64_t>(*position) : -1; }

  [[nodiscard]] std::string at(const std::string& path) const {
    return path.empty() || path.starts_with('/') ? path : directory_ + '/' + path;
  }

  /// A stale descriptor must fail, rather than reach a file of loopsim's own.
  Descriptor own(Descriptor file) {
    const std::scoped_lock lock(mutex_);
    return is_standard(file) || opened_.contains(file) ? file : -1;
  }

  template <class Read, class OfFile, class OfPath, class... Args>
  Result<std::invoke_result_t<Read, uv_fs_t&>> ask_of(const Target& target, Read read, OfFile of_file, OfPath of_path,
                                                      OfPath of_link, Args... args) {
    if (const auto* file = std::get_if<Descriptor>(&target)) return ask(read, of_file, own(*file), args...);
    if (const auto* link = std::get_if<Link>(&target)) return ask(read, of_link, at(link->path).c_str(), args...);
    return ask(read, of_path, at(std::get<std::string>(target)).c_str(), args...);
  }

  const std::string directory_;
  std::mutex mutex_;
  std::set<Descriptor> opened_;
};

}  // namespace

std::unique_ptr<FileSystem> make_real_file_system(const std::string& directory) {
  return std::make_unique<RealFileSystem>(directory);
}

}  // namespace loopsim
