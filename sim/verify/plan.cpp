#include "sim/verify/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/check/discover.h"
#include "sim/core/error.h"
#include "sim/scenario/files.h"

namespace loopsim::verify {
namespace {

/// The kinds of runtime that a file is for.
struct Leaning {
  bool to_node = true;
  bool to_browser = false;
  bool follows_flags = true;  ///< It runs in the other kind too, if the flags ask for that.

  [[nodiscard]] bool to(const RuntimeProfile& profile) const { return profile.is_browser() ? to_browser : to_node; }
};

Leaning leaning_of(const std::filesystem::path& file, const Options& options) try {
  const Scenario scenario = load_scenario(file, {.piped = options.overrides.piped});
  const auto is_browser = [](const std::string& runtime) { return profile_for(runtime).is_browser(); };
  std::error_code is_piped;
  const auto is_file = [&](const auto& path) { return path == file || equivalent(path, file, is_piped); };
  const bool is_named = std::ranges::any_of(options.paths, is_file);
  return {!std::ranges::all_of(scenario.runtimes, is_browser), std::ranges::any_of(scenario.runtimes, is_browser),
          !scenario::is_page(scenario.program.file) && (is_named || !scenario::is_scenario(file))};
} catch (const InputError&) {
  return {};  // Verifying it reports what is wrong with it.
}

/// What the flags ask for, without a file. A binary that is still to be found has no path.
std::vector<Pairing> asked_for(const Options& options) {
  std::vector<const RuntimeProfile*> profiles;
  profiles.reserve(options.overrides.runtimes.size());
  for (const std::string& name : options.overrides.runtimes) profiles.push_back(&profile_for(name));
  std::vector<Pairing> asked;
  for (const std::string& name : options.binaries) {
    const Binary binary = examine_binary(name, profiles.empty() ? nullptr : profiles.front());
    std::vector<const RuntimeProfile*> fitting = profiles;
    std::erase_if(fitting, [&](const auto* profile) { return profile->is_browser() != binary.profile->is_browser(); });
    if (profiles.empty() || std::ranges::contains(fitting, binary.profile)) fitting = {binary.profile};
    if (fitting.empty())
      throw InputError(fmt::format("--with {} is {}, which no --runtime fits", name, binary.version));
    for (const RuntimeProfile* profile : fitting) asked.push_back({{}, binary, profile});
  }
  for (const RuntimeProfile* profile : profiles) {
    if (!std::ranges::contains(asked, profile, &Pairing::profile)) asked.push_back({.profile = profile});
  }
  return asked;
}

}  // namespace

std::vector<Pairing> pair_files_with_binaries(const Options& options) {
  std::vector<Pairing> runtimes = asked_for(options);
  const bool has_flags = !runtimes.empty();
  if (!has_flags) runtimes = {{.profile = find_runtime("node")}, {.profile = find_runtime("chrome")}};

  std::vector<Pairing> pairings;
  const check::Discovery discovery(options.paths);
  for (const std::filesystem::path& file : discovery.files()) {
    const Leaning leaning = leaning_of(file, options);
    const bool fits_any = std::ranges::any_of(runtimes, [&](const Pairing& each) { return leaning.to(*each.profile); });
    const bool takes_all = leaning.follows_flags && (!fits_any || !options.overrides.runtimes.empty());
    if (!fits_any && !takes_all) pairings.push_back({file});
    for (Pairing& runtime : runtimes) {
      if (!takes_all && !leaning.to(*runtime.profile)) continue;
      if (runtime.binary.path.empty()) runtime.binary = find_binary(runtime.profile->is_browser());
      pairings.push_back({file, runtime.binary, has_flags ? runtime.profile : runtime.binary.profile});
    }
  }
  if (pairings.empty()) throw InputError("nothing to verify: no scenario or program was found");
  return pairings;
}

}  // namespace loopsim::verify
