#include "sim/check/watch.h"

#include <algorithm>
#include <ranges>

#include "sim/check/discover.h"
#include "sim/check/folder_events.h"
#include "sim/core/error.h"
#include "sim/core/text.h"

namespace loopsim::check {
namespace {

namespace fs = std::filesystem;

/// Adds the paths that have changed to `changed`, and says whether there were any.
bool is_outdated(const Footprint& footprint, std::vector<fs::path>& changed) {
  const std::size_t known = changed.size();
  for (const auto& [path, sighting] : footprint.paths) {
    if (!Footprint::is_current(path, sighting)) changed.emplace_back(path);
  }
  return changed.size() > known;
}

void watch_all_of(const Footprint& footprint, FolderEvents& events) {
  for (const auto& [path, sighting] : footprint.paths) {
    events.watch(path);
    std::error_code missing;
    if (sighting.depth == Footprint::Depth::content && fs::is_directory(path, missing)) events.watch_inside(path);
  }
}

}  // namespace

Watch::Watch(Options options) : options_(std::move(options)) { options_.keeps_footprints = true; }

Watch::Survey Watch::survey() const try {
  const Discovery discovery(options_.paths);
  return {discovery.files(), discovery.searched_folders()};
} catch (const InputError&) {
  return {};  // The next round says what is wrong.
}

Report Watch::check(Listener& listener) {
  others_ = {};
  for (const fs::path& path : options_.paths) others_.add(path, Footprint::Depth::presence);
  surveyed_ = survey();
  Report report = check_files(options_, listener, standing_);
  for (const std::string& orphan : report.orphans) others_.add(orphan, Footprint::Depth::presence);
  standing_.clear();
  for (const FileResult& result : report.results) (standing_[result.file] = result).new_golden.clear();
  return report;
}

std::set<std::string> Watch::take_changes(const Survey& now) {
  std::vector<fs::path> changed;
  std::ranges::set_symmetric_difference(surveyed_.files, now.files, std::back_inserter(changed));
  is_outdated(others_, changed);
  std::erase_if(standing_, [&](const auto& entry) { return is_outdated(entry.second.footprint, changed); });
  const fs::path here = fs::current_path();
  const auto name_of = [&](const fs::path& path) {
    return printable((here / path).lexically_normal().lexically_proximate(here).native());
  };
  return changed | std::views::transform(name_of) | std::ranges::to<std::set>();
}

// Events only say when to look. What has changed is told from the footprints, once the watches are up, so that a save
// in the middle of a round is not missed, and our own writes are not taken for one.
std::set<std::string> Watch::wait_for_change() {
  for (Survey watched = surveyed_;;) {
    FolderEvents events;
    for (const fs::path& folder : watched.folders) events.watch_inside(folder);
    watch_all_of(others_, events);
    for (const FileResult& result : standing_ | std::views::values) watch_all_of(result.footprint, events);
    const Survey now = survey();
    if (auto changed = take_changes(now); !changed.empty()) return changed;
    if (std::exchange(watched, now) == now) events.wait();
  }
}

}  // namespace loopsim::check
