#pragma once

#include <span>
#include <string_view>

namespace loopsim::js {

struct BuiltinSource {
  std::string_view id;    ///< The path under a lib folder, without its extension; sim/web's begin with `web/`.
  std::string_view text;  ///< ASCII.
};

/// Sorted by id. tools/compile/bundle.mjs writes the definition.
std::span<const BuiltinSource> builtin_sources();

/// V8's code cache for the source at that index. tools/compile/precompile.cpp writes the definition.
std::span<const unsigned char> builtin_code(std::size_t index);

}  // namespace loopsim::js
