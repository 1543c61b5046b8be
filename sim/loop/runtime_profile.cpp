#include "sim/loop/runtime_profile.h"

#include <algorithm>
#include <vector>

namespace loopsim {

std::span<const RuntimeProfile> runtime_profiles() {
  static const std::vector<RuntimeProfile> profiles = [] {
    std::vector<RuntimeProfile> all;
    for (const NodeProfile& node : node_profiles()) all.push_back({node.name, &node});
    all.push_back({"chrome", BrowserProfile{}});
    all.push_back({"browser", BrowserProfile{.is_any_browser = true}});
    return all;
  }();
  return profiles;
}

const RuntimeProfile* find_runtime(std::string_view name) {
  if (const NodeProfile* node = find_node_profile(name)) name = node->name;
  const auto profiles = runtime_profiles();
  const auto found = std::ranges::find(profiles, name, &RuntimeProfile::name);
  return found == profiles.end() ? nullptr : &*found;
}

}  // namespace loopsim
