#include "sim/io/temporary_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "sim/core/error.h"

namespace loopsim {
namespace {

namespace fs = std::filesystem;

/// The program may have locked its own folders.
void unlock(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(path, error))) return;
  fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, error);
  for (fs::directory_iterator entry(path, error), end; entry != end; entry.increment(error)) unlock(entry->path());
}

void remove_folder(const fs::path& folder) {
  unlock(folder);
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

/// Someone may be waiting for the end of a pipe that was inherited.
void close_all_but_stdin() {
  constexpr int close_range = 436;  // The same on every architecture, but newer than the C library may be.
  if (syscall(close_range, 1U, ~0U, 0) == 0) return;
  for (auto descriptor = static_cast<int>(sysconf(_SC_OPEN_MAX)); descriptor > 0; --descriptor) close(descriptor);
}

}  // namespace

void require_inside_folder(const std::string& path) {
  const fs::path normal = fs::path(path).lexically_normal();
  if (normal.empty() || normal.is_absolute() || *normal.begin() == ".." || path.contains('\0')) {
    throw InputError(
        fmt::format("world.files: {:?} is outside the working folder, so a real run cannot write it", path));
  }
}

TemporaryFolder::TemporaryFolder(Empty) {
  std::error_code error;
  std::string name = fs::temp_directory_path(error) / "loopsim-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr) {
    throw InputError(
        fmt::format("cannot make a temporary folder: {}; see TMPDIR", error ? error.message() : std::strerror(errno)));
  }
  path_ = fs::canonical(name);
  start_sweeper();
}

// It delegates, so that the destructor runs if it throws.
TemporaryFolder::TemporaryFolder(const std::map<std::string, std::string>& files) : TemporaryFolder(Empty{}) {
  for (const auto& [name, content] : files) {
    require_inside_folder(name);
    const fs::path file = (path_ / name).lexically_normal();
    std::error_code seen_on_writing;
    fs::create_directories(file.parent_path(), seen_on_writing);
    if (!(std::ofstream(file, std::ios::binary) << content << std::flush)) {
      throw InputError(fmt::format("world.files: cannot write {:?}: {}", name, std::strerror(errno)));
    }
  }
}

// No destructor runs when the process is killed, or V8 gives up. So a child waits for our end of a pipe to close.
void TemporaryFolder::start_sweeper() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
  sweeper_ = fork();
  if (sweeper_ == 0) {
    setsid();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
    dup2(ends[0], STDIN_FILENO);
    close_all_but_stdin();
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;) continue;
    remove_folder(path_);
    _exit(0);
  }
  close(ends[0]);
  lifeline_ = ends[1];
}

TemporaryFolder::~TemporaryFolder() {
  remove_folder(path_);
  if (sweeper_ > 0) {
    kill(sweeper_, SIGKILL);
    while (waitpid(sweeper_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  if (lifeline_ >= 0) close(lifeline_);
}

}  // namespace loopsim
