#pragma once

#include <v8.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace loopsim::js {

/// What an engine starts from: V8's own heap, or one that also holds a context with the library loaded.
struct Snapshot {
  /// Every native function, in the same order in each program, and then a null. Empty for V8's own heap.
  std::vector<std::intptr_t> natives;
  /// Empty, beside some natives, for the engine that is to make it.
  v8::StartupData heap{};
  /// For a heap that is ready: the code cache of the library's file with that index.
  std::function<std::span<const unsigned char>(std::size_t)> code{};

  static const Snapshot& none() {
    static const Snapshot plain;
    return plain;
  }

  [[nodiscard]] bool is_ready() const { return heap.data != nullptr; }
  [[nodiscard]] bool is_to_be_made() const { return !natives.empty() && !is_ready(); }
};

}  // namespace loopsim::js
