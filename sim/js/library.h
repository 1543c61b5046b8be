#pragma once

#include <map>

#include "sim/js/native.h"

namespace loopsim::js {

using BindingTable = std::map<std::string_view, Binding (*)()>;

std::optional<Binding> find_binding(const BindingTable& table, std::string_view name);

/// The library's `binding(name)`.
v8::MaybeLocal<v8::Function> binding_function(Realm& realm);

/// The function that wraps a file of the library.
v8::MaybeLocal<v8::Function> compile_builtin(Realm& realm, const std::string& id);

}  // namespace loopsim::js
