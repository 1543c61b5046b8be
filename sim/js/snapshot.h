#pragma once

#include <v8.h>

#include <cstdint>
#include <vector>

namespace loopsim::js {

/// What an engine starts from: V8's own heap, or one that also holds a context with the library loaded.
struct Snapshot {
  /// Every native function, in the same order in each program, and then a null. Empty for V8's own heap.
  std::vector<std::intptr_t> natives;
  /// Empty, beside some natives, for the engine that is to make it.
  v8::StartupData heap{};

  static const Snapshot& none() {
    static const Snapshot plain;
    return plain;
  }

  [[nodiscard]] bool is_ready() const { return heap.data != nullptr; }
  [[nodiscard]] bool is_to_be_made() const { return !natives.empty() && !is_ready(); }
};

}  // namespace loopsim::js
