#include "sim/check/golden_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "sim/check/folders.h"
#include "sim/core/error.h"
#include "sim/core/interrupt.h"
#include "sim/core/whole_file.h"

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

fs::path rebased(const fs::path& path, const fs::path& from, const fs::path& to) {
  return from == to ? path : (from / path).lexically_normal().lexically_relative(to);
}

}  // namespace

GoldenStore::GoldenStore(fs::path folder, std::span<const fs::path> checked)
    : folder_(std::move(folder)), working_folder_(fs::current_path()), root_(working_folder_) {
  const auto is_elsewhere = [&](const fs::path& path) {
    return !is_within(fs::weakly_canonical(working_folder_ / path), root_);
  };
  if (folder_.is_absolute() && std::ranges::any_of(checked, is_elsewhere))
    root_ = fs::weakly_canonical(folder_ / "x").parent_path().parent_path();
  std::error_code error;
  if (folder_.empty() || (fs::exists(folder_, error) && !fs::is_directory(folder_, error))) {
    throw InputError(fmt::format("--golden: {:?} is not a folder", folder_.string()));
  }
}

fs::path GoldenStore::golden_of(const fs::path& source) const {
  return (folder_ / with_each_name(rebased(source, working_folder_, root_), mirrored)).concat(extension);
}

std::vector<fs::path> GoldenStore::sources() const {
  std::vector<fs::path> sources;
  std::error_code no_folder;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder_, fs::directory_options::skip_permission_denied, no_folder)) {
    if (entry.path().extension() != extension || entry.is_directory(no_folder)) continue;
    fs::path source = with_each_name(entry.path().lexically_relative(folder_).replace_extension(), unmirrored);
    source = rebased(source, root_, working_folder_);
    if (golden_of(source) == entry.path()) sources.push_back(std::move(source));
  }
  std::ranges::sort(sources);
  return sources;
}

void GoldenStore::write(const fs::path& source, std::string_view text) const {
  const fs::path golden = golden_of(source);
  const std::string subject = "cannot write " + golden.string();
  const interrupt::Held until_it_is_written;
  std::error_code error;
  fs::create_directories(golden.parent_path(), error);
  if (error) throw InputError(fmt::format("{}: {}", subject, error.message()));
  WholeFile file(golden, subject);
  file.stream() << text;
  file.commit();
}

}  // namespace loopsim::check
