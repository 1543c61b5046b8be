#include "sim/js/library.h"

#include <algorithm>

#include "sim/js/builtin_sources.h"

namespace loopsim::js {

// Each is defined in the file of its name under bindings/.
Binding atomics_binding();
Binding bytes_binding();
Binding clone_binding();
Binding continuation_binding();
Binding url_binding();
Binding inspect_binding();
Binding modules_binding();
Binding realm_binding();
Binding run_binding();
Binding threads_binding();

namespace {

const BindingTable& shared_bindings() {
  static const BindingTable shared = {
      {"atomics", atomics_binding},            //
      {"bytes", bytes_binding},                //
      {"clone", clone_binding},                //
      {"continuation", continuation_binding},  //
      {"inspect", inspect_binding},            //
      {"modules", modules_binding},            //
      {"realm", realm_binding},                //
      {"run", run_binding},                    //
      {"threads", threads_binding},            //
      {"url", url_binding},                    //
  };
  return shared;
}

v8::Local<v8::Object> binding(Realm& realm, const std::string& name) {
  const auto found = realm.own_binding(name).or_else([&] { return find_binding(shared_bindings(), name); });
  if (!found) throw Halt::refusal("internal error: no binding is called " + name);
  const v8::Local<v8::Object> object = v8::Object::New(realm.isolate());
  add_natives(realm.context(), object, *found);
  return object;
}

const BuiltinSource* find_source(std::string_view id) {
  const auto sources = builtin_sources();
  const auto found = std::ranges::lower_bound(sources, id, {}, &BuiltinSource::id);
  return found == sources.end() || found->id != id ? nullptr : &*found;
}

}  // namespace

std::optional<Binding> find_binding(const BindingTable& table, std::string_view name) {
  const auto found = table.find(name);
  return found == table.end() ? std::nullopt : std::optional(found->second());
}

std::vector<std::intptr_t> list_natives(std::vector<const BindingTable*> tables) {
  tables.push_back(&shared_bindings());
  std::vector<std::intptr_t> natives{reinterpret_cast<std::intptr_t>(native<binding>)};
  for (const BindingTable* table : tables) {
    for (const auto& [name, natives_of] : *table) {
      for (const Native& entry : natives_of()) natives.push_back(reinterpret_cast<std::intptr_t>(entry.callback));
    }
  }
  natives.push_back(0);
  return natives;
}

bool serves_the_loader(v8::FunctionCallback callback) {
  constexpr auto names = std::to_array<std::string_view>({"compileBuiltin", "withSpareStack", "stepsSoFar"});
  const auto is_it = [&](const Native& entry) {
    return entry.callback == callback && std::ranges::contains(names, entry.name);
  };
  return callback == native<binding> || std::ranges::any_of(realm_binding(), is_it);
}

v8::MaybeLocal<v8::Function> binding_function(Realm& realm) {
  return v8::Function::New(realm.context(), native<binding>);
}

v8::MaybeLocal<v8::Function> compile_builtin(Realm& realm, const std::string& id) {
  const BuiltinSource* found = realm.is_browser() ? find_source("web/" + id) : nullptr;
  if (found == nullptr) found = find_source(id);
  if (found == nullptr) return {};
  constexpr std::uint64_t effort_of_a_character = 12;
  realm.clock().add_effort(effort_of_a_character * found->text.size());
  const Snapshot& snapshot = realm.engine().snapshot();
  const std::size_t index = found - builtin_sources().data();
  const auto code = snapshot.is_ready() ? snapshot.code(index) : builtin_code(index);
  v8::Local<v8::UnboundScript> script;
  Value function;
  if (!realm.engine().library_script(found->id, found->text, code).ToLocal(&script) ||
      !script->BindToCurrentContext()->Run(realm.context()).ToLocal(&function)) {
    return {};
  }
  return function.As<v8::Function>();
}

}  // namespace loopsim::js
