#include "sim/node/bindings.h"

#include <algorithm>
#include <map>

#include "sim/node/builtin_sources.h"

namespace loopsim::node {

// Each is defined in the file of its name under bindings/.
js::Binding bytes_binding();
js::Binding clone_binding();
js::Binding files_binding();
js::Binding inspect_binding();
js::Binding loop_binding();
js::Binding modules_binding();
js::Binding process_binding();
js::Binding realm_binding();
js::Binding signals_binding();

namespace {

v8::Local<v8::Object> binding(js::Realm& realm, const std::string& name) {
  static const std::map<std::string_view, js::Binding (*)()> bindings = {
      {"bytes", bytes_binding},      //
      {"clone", clone_binding},      //
      {"files", files_binding},      //
      {"inspect", inspect_binding},  //
      {"loop", loop_binding},        //
      {"modules", modules_binding},  //
      {"process", process_binding},  //
      {"signals", signals_binding},  //
      {"realm", realm_binding},      //
  };
  return js::make_binding(realm.context(), bindings.at(name)());
}

}  // namespace

v8::MaybeLocal<v8::Function> binding_function(js::Realm& realm) {
  return v8::Function::New(realm.context(), js::native<binding>);
}

v8::MaybeLocal<v8::Function> compile_builtin(js::Realm& realm, const std::string& id) {
  const auto sources = builtin_sources();
  const auto found = std::ranges::lower_bound(sources, id, {}, &BuiltinSource::id);
  if (found == sources.end() || found->id != id) return {};
  v8::Local<v8::UnboundScript> script;
  js::Value function;
  if (!realm.engine().library_script(found->id, found->text, builtin_code(found - sources.begin())).ToLocal(&script) ||
      !script->BindToCurrentContext()->Run(realm.context()).ToLocal(&function)) {
    return {};
  }
  return function.As<v8::Function>();
}

}  // namespace loopsim::node
