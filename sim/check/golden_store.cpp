#include "sim/check/golden_store.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

#include "sim/core/error.h"

namespace loopsim::check {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".golden";

// ".." would leave the golden folder, so it is spelled "@up", and a name that starts with "@" gains another.
std::string mirrored(const std::string& name) {
  return name == ".." ? "@up" : name.starts_with('@') ? "@" + name : name;
}
std::string unmirrored(const std::string& name) {
  return name == "@up" ? ".." : name.substr(name.starts_with('@') ? 1 : 0);
}

fs::path with_each_name(const fs::path& path, const auto& change) {
  fs::path changed;
  for (const fs::path& name : path) changed /= change(name.native());
  return changed;
}

/// Holds signals back, so that Ctrl-C leaves no temporary file.
class Uninterrupted {
 public:
  Uninterrupted() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &former_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  ~Uninterrupted() { sigprocmask(SIG_SETMASK, &former_, nullptr); }

 private:
  sigset_t former_{};
};

}  // namespace

GoldenStore::GoldenStore(fs::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  if (folder_.empty() || (fs::exists(folder_, error) && !fs::is_directory(folder_, error))) {
    throw InputError(fmt::format("--golden: {:?} is not a folder", folder_.string()));
  }
}

fs::path GoldenStore::golden_of(const fs::path& source) const {
  return (folder_ / with_each_name(source, mirrored)).concat(extension);
}

std::vector<fs::path> GoldenStore::sources() const {
  std::vector<fs::path> sources;
  std::error_code no_folder;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder_, fs::directory_options::skip_permission_denied, no_folder)) {
    if (entry.path().extension() != extension || entry.is_directory()) continue;
    fs::path source = with_each_name(entry.path().lexically_relative(folder_).replace_extension(), unmirrored);
    if (golden_of(source) == entry.path()) sources.push_back(std::move(source));
  }
  std::ranges::sort(sources);
  return sources;
}

void GoldenStore::write(const fs::path& source, std::string_view text) const {
  const fs::path golden = golden_of(source);
  const fs::path temporary = golden.parent_path() / fmt::format(".loopsim-{}.tmp", getpid());
  const Uninterrupted uninterrupted;
  std::error_code error;
  fs::create_directories(golden.parent_path(), error);
  if (!error) {
    std::ofstream stream(temporary, std::ios::binary);
    stream << text;
    stream.close();
    if (!stream) error.assign(errno, std::generic_category());
  }
  if (!error) fs::rename(temporary, golden, error);
  if (!error) return;
  const std::string reason = error.message();
  fs::remove(temporary, error);
  throw InputError(fmt::format("cannot write {}: {}", golden.string(), reason));
}

}  // namespace loopsim::check
