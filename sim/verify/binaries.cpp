#include "sim/verify/binaries.h"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <ranges>

#include "sim/core/error.h"
#include "sim/core/text.h"
#include "sim/verify/process.h"

namespace loopsim::verify {
namespace {

constexpr std::string_view how_to_get_node =
    "Install Node from https://nodejs.org/ or with `micromamba create -n node24 -c conda-forge nodejs=24`";
constexpr std::string_view how_to_get_chrome = "Install Chromium or Chrome, as with `apt-get install chromium`";

std::optional<std::filesystem::path> locate_binary(const std::string& name) {
  const auto can_run = [](const std::filesystem::path& path) {
    std::error_code missing;
    return is_regular_file(path, missing) && access(path.c_str(), X_OK) == 0;
  };
  if (name.contains('/')) return can_run(name) ? std::optional(std::filesystem::absolute(name)) : std::nullopt;
  const std::string folders = bare_environment()["PATH"];
  for (const auto folder : std::views::split(folders, ':')) {
    const auto path = std::filesystem::path(std::string_view(folder)) / name;
    if (can_run(path)) return absolute(path);
  }
  return std::nullopt;
}

int number_after(std::string_view prefix, std::string_view text) {
  int number = 0;
  if (text.starts_with(prefix)) std::from_chars(text.begin() + prefix.size(), text.end(), number);
  return number;
}

const RuntimeProfile* profile_of_version(std::string_view version) {
  if (version.contains("Chrom") || version.contains("Edge")) return find_runtime("chrome");
  const int major = number_after("v", version);
  if (major == 0) return nullptr;
  // Release 11 changed when microtasks run, so it is more like any later one than like 10.
  constexpr int watershed = 11;
  const RuntimeProfile* nearest = nullptr;
  const auto distance = [&](const RuntimeProfile* each) { return std::abs(number_after("node", each->name) - major); };
  for (const RuntimeProfile& profile : runtime_profiles()) {
    if (profile.is_browser() || (number_after("node", profile.name) < watershed) != (major < watershed)) continue;
    if (nearest == nullptr || distance(&profile) < distance(nearest)) nearest = &profile;
  }
  return nearest;
}

}  // namespace

Binary examine_binary(const std::string& name, const RuntimeProfile* assumed) {
  const auto path = locate_binary(name);
  if (!path) {
    const bool is_browser = assumed != nullptr ? assumed->is_browser() : name.contains("chrom");
    throw InputError(
        fmt::format("--with {}: no such program. {}", name, is_browser ? how_to_get_chrome : how_to_get_node));
  }
  Process process({{*path, "--version"}});
  const Deadline deadline = deadline_after(std::chrono::seconds(20));
  while (!process.exit_code() && process.listen(deadline)) continue;
  const std::string& said = process.heard(Process::out);
  std::string version = printable(said.substr(0, said.find_first_of("\r\n")));
  version.erase(std::min(version.find(" built on"), version.find_last_not_of(' ') + 1));
  if (const RuntimeProfile* profile = profile_of_version(version)) return {*path, version, profile};
  if (assumed != nullptr) return {*path, "an unknown version", assumed};
  throw InputError(
      fmt::format("{}: its --version is neither Node's nor Chrome's; say what it is with --runtime", name));
}

Binary find_binary(bool is_browser) {
  using Names = std::vector<std::string>;
  const Names names = is_browser ? Names{"chromium", "chromium-browser",     "google-chrome", "google-chrome-stable",
                                         "chrome",   "chrome-headless-shell"}
                                 : Names{"node", "nodejs"};
  for (const std::string& name : names) {
    if (locate_binary(name)) return examine_binary(name, nullptr);
  }
  throw InputError(fmt::format("no {} on PATH. {}, or name a binary with --with", names.front(),
                               is_browser ? how_to_get_chrome : how_to_get_node));
}

}  // namespace loopsim::verify
