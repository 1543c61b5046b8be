#include "sim/io/files/footprint.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <mutex>

namespace loopsim {
namespace {

Footprint* being_recorded = nullptr;
std::mutex recording_mutex;

std::string state_of(const std::string& path, Footprint::Depth depth) {
  struct stat found{};
  if (lstat(path.c_str(), &found) != 0) return {};
  std::error_code no_link;
  std::string state = fmt::format("{:o} {}", found.st_mode, std::filesystem::read_symlink(path, no_link).native());
  if (depth == Footprint::Depth::presence || stat(path.c_str(), &found) != 0) return state;
  // Unlike the time of modification, the time of change cannot be put back.
  return fmt::format("{} {} {} {}.{}", state, found.st_ino, found.st_size, found.st_ctim.tv_sec, found.st_ctim.tv_nsec);
}

std::string key_of(const std::filesystem::path& path) {
  std::error_code no_working_folder;
  return absolute(path, no_working_folder);
}

}  // namespace

void Footprint::add(const std::filesystem::path& path, Depth depth) {
  const auto [entry, is_new] = paths.try_emplace(key_of(path));
  if (is_new || entry->second.depth < depth) entry->second = {depth, state_of(entry->first, depth)};
}

void Footprint::renew(const std::filesystem::path& path) {
  paths.erase(key_of(path));
  add(path, Depth::content);
}

void Footprint::renew() {
  for (auto& [path, sighting] : paths) sighting.state = state_of(path, sighting.depth);
}

bool Footprint::is_current(const std::string& path, const Sighting& sighting) {
  return state_of(path, sighting.depth) == sighting.state;
}

FootprintRecording::FootprintRecording(Footprint& footprint) { being_recorded = &footprint; }

FootprintRecording::~FootprintRecording() { being_recorded = nullptr; }

void FootprintRecording::note(const std::string& path, Footprint::Depth depth) {
  if (being_recorded == nullptr) return;
  const std::scoped_lock lock(recording_mutex);
  being_recorded->add(path, depth);
}

}  // namespace loopsim
