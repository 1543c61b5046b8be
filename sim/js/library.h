#pragma once

#include <map>

#include "sim/js/native.h"

namespace loopsim::js {

using BindingTable = std::map<std::string_view, Binding (*)()>;

std::optional<Binding> find_binding(const BindingTable& table, std::string_view name);

/// For `Snapshot::natives`: the shared bindings' functions, and those of the runtimes' own.
std::vector<std::intptr_t> list_natives(std::vector<const BindingTable*> tables);

/// Whether the function only helps to load a file, and leaves no mark on the run.
bool serves_the_loader(v8::FunctionCallback callback);

/// The library's `binding(name)`.
v8::MaybeLocal<v8::Function> binding_function(Realm& realm);

/// The function that wraps a file of the library.
v8::MaybeLocal<v8::Function> compile_builtin(Realm& realm, const std::string& id);

}  // namespace loopsim::js
