#include "sim/core/whole_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "sim/core/error.h"
#include "sim/core/interrupt.h"

namespace loopsim {
namespace {

namespace fs = std::filesystem;

fs::path path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

/// Whether a new file can take the place of what is there. /dev/stdout may lead to a file that is open already.
bool is_replaceable(const fs::path& path) {
  std::error_code is_new;
  if (!fs::exists(fs::symlink_status(path, is_new))) return true;
  if (path.native().starts_with("/dev/") || path.native().starts_with("/proc/")) return false;
  return fs::is_regular_file(path, is_new) && access(fs::canonical(path, is_new).parent_path().c_str(), W_OK) == 0;
}

}  // namespace

WholeFile::WholeFile(const fs::path& path, std::string subject) : subject_(std::move(subject)), path_(path) {
  stream_.open(!path.empty() && is_replaceable(path) ? open_draft() : path, std::ios::binary);
  require(stream_.is_open());
}

WholeFile::~WholeFile() { discard(); }

fs::path WholeFile::open_draft() {
  std::error_code error;
  path_ = fs::weakly_canonical(fs::absolute(path_), error);  // A link stays, and a program may change folders.
  errno = error.value();
  require(!error);
  static int drafts = 0;
  draft_ = path_.parent_path() / fmt::format(".loopsim-{}-{}.tmp", getpid(), ++drafts);
  if (access("/proc/self/fd", X_OK) == 0) {
    constexpr mode_t as_the_umask_allows = 0666;
    unnamed_ = open(path_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, as_the_umask_allows);
  }
  return unnamed_ < 0 ? draft_ : path_of_descriptor(unnamed_);
}

void WholeFile::commit() {
  stream_.close();
  require(!stream_.fail());
  if (draft_.empty()) return;
  const interrupt::Held so_that_no_draft_stays;
  if (unnamed_ >= 0) {
    unlink(draft_.c_str());  // Of a process that had our number, and was killed just here.
    require(linkat(AT_FDCWD, path_of_descriptor(unnamed_).c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  }
  std::error_code is_new;
  if (const fs::file_status former = fs::status(path_, is_new); !is_new) {
    fs::permissions(draft_, former.permissions(), is_new);
  }
  require(std::rename(draft_.c_str(), path_.c_str()) == 0);
  draft_.clear();
}

void WholeFile::require(bool succeeded) {
  if (succeeded) return;
  const std::string message = fmt::format("{}: {}", subject_, std::strerror(errno));
  discard();
  throw InputError(message);
}

void WholeFile::discard() {
  if (unnamed_ >= 0) close(std::exchange(unnamed_, -1));
  if (!draft_.empty()) unlink(std::exchange(draft_, {}).c_str());
}

}  // namespace loopsim
