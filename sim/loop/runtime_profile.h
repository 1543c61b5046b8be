#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "sim/loop/node/node_profile.h"

namespace loopsim {

struct BrowserProfile {
  /// Whether a search may try all that the HTML standard allows, and not only what Chrome does.
  bool is_any_browser = false;
};

/// What `--runtime` names.
struct RuntimeProfile {
  std::string_view name;
  std::variant<const NodeProfile*, BrowserProfile> loop;

  [[nodiscard]] bool is_browser() const { return std::holds_alternative<BrowserProfile>(loop); }
};

std::span<const RuntimeProfile> runtime_profiles();

/// The profile of that name, where `node` means the default release; null if there is none.
const RuntimeProfile* find_runtime(std::string_view name);

}  // namespace loopsim
