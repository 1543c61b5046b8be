#pragma once

#include "sim/js/native.h"

namespace loopsim::node {

/// The library's `binding(name)`.
v8::MaybeLocal<v8::Function> binding_function(js::Realm& realm);

/// The function that wraps a file of the library.
v8::MaybeLocal<v8::Function> compile_builtin(js::Realm& realm, const std::string& id);

}  // namespace loopsim::node
