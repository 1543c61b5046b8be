#pragma once

#include <dlfcn.h>

#include <stdexcept>

// Functions of a shared library that is loaded when the first is called. Few programs need OpenSSL or Brotli, and
// loading them would take a tenth of every short run. sim/CMakeLists.txt lists the libraries, for the installer.
namespace loopsim::node {

inline void* late_symbol(const char* library, const char* name) {
  void* loaded = dlopen(library, RTLD_LAZY);
  void* symbol = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (symbol == nullptr) throw std::runtime_error(dlerror());
  return symbol;
}

template <class Function, auto find>
struct LateFunction;

template <class Result, class... Args, auto find>
struct LateFunction<Result(Args...), find> {
  Result operator()(Args... args) const {
    static auto* const function = reinterpret_cast<Result (*)(Args...)>(find());
    return function(args...);
  }
};

}  // namespace loopsim::node

/// Hides the library's own declaration, so that calls read as usual. A function that lacks this does not link.
// NOLINTBEGIN(bugprone-macro-parentheses): the name is being declared.
#define LOOPSIM_LATE(library, name)                                  \
  inline void* find_##name() { return late_symbol(library, #name); } \
  inline constexpr LateFunction<decltype(::name), find_##name> name {}
// NOLINTEND(bugprone-macro-parentheses)
