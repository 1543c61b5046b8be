#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sim/loop/runtime_profile.h"

namespace loopsim::verify {

/// A real Node or Chrome.
struct Binary {
  std::filesystem::path path;
  std::string version;                      ///< As it says itself.
  const RuntimeProfile* profile = nullptr;  ///< The nearest to that version.
};

/// A path, or a name on PATH. One whose version is unknown is taken for `assumed`. Throws InputError.
Binary examine_binary(const std::string& name, const RuntimeProfile* assumed);

/// The first on PATH. Throws InputError, with how to get one.
Binary find_binary(bool is_browser);

}  // namespace loopsim::verify
