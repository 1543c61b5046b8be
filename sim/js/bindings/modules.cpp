#include "sim/js/native.h"
#include "sim/js/tracing/tracer.h"

namespace loopsim::js {
namespace {

using Id = EsModules::Id;
using String = v8::Local<v8::String>;

v8::MaybeLocal<v8::Function> compile_commonjs(Realm& realm, String text, const std::string& name) {
  std::vector<String> parameters;
  for (const char* parameter : {"exports", "require", "module", "__filename", "__dirname"}) {
    parameters.push_back(to_js(realm.isolate(), parameter));
  }
  return realm.sources().compile_function(text, name, parameters);
}

bool is_script(Realm& realm, String text) {
  const v8::TryCatch syntax_error(realm.isolate());
  return !v8::Script::Compile(realm.context(), text).IsEmpty();
}

v8::MaybeLocal<v8::Value> run_script(Realm& realm, String text, const std::string& name, int lines_before,
                                     int columns_before) {
  v8::Local<v8::Script> script;
  if (!realm.sources().compile_script(text, name, {lines_before, columns_before}).ToLocal(&script)) return {};
  return script->Run(realm.context());
}

std::optional<Id> compile_module(Realm& realm, String text, const std::string& name, int lines_before,
                                 int columns_before) {
  v8::Local<v8::Module> module;
  if (!realm.sources().compile_module(text, name, {lines_before, columns_before}).ToLocal(&module)) return std::nullopt;
  return realm.modules().add(module);
}

Id create_synthetic(Realm& realm, String name, v8::Local<v8::Array> exports) {
  std::vector<String> names(exports->Length());
  for (std::size_t index = 0; index < names.size(); ++index) {
    names[index] = exports->Get(realm.context(), index).ToLocalChecked().As<v8::String>();
  }
  return realm.modules().add_synthetic(name, names);
}

void set_export(Realm& realm, Id id, String name, Value value) {
  std::ignore = realm.modules()[id]->SetSyntheticModuleExport(realm.isolate(), name, value);
}

// Each is a specifier, then the names and values of its attributes.
std::vector<std::vector<Value>> requests(Realm& realm, Id id) {
  constexpr int fields_per_attribute = 3;
  const v8::Local<v8::FixedArray> all = realm.modules()[id]->GetModuleRequests();
  std::vector<std::vector<Value>> rows;
  for (int index = 0; index < all->Length(); ++index) {
    const auto request = all->Get(realm.context(), index).As<v8::ModuleRequest>();
    const v8::Local<v8::FixedArray> attributes = request->GetImportAttributes();
    auto& row = rows.emplace_back(1, request->GetSpecifier());
    for (int at = 0; at < attributes->Length(); at += fields_per_attribute) {
      row.push_back(attributes->Get(realm.context(), at).As<v8::Value>());
      row.push_back(attributes->Get(realm.context(), at + 1).As<v8::Value>());
    }
  }
  return rows;
}

void link(Realm& realm, Id importer, const std::string& specifier, Id imported) {
  realm.modules().link(importer, specifier, imported);
}

std::string_view status(Realm& realm, Id id) {
  switch (realm.modules()[id]->GetStatus()) {
    case v8::Module::kUninstantiated:
    case v8::Module::kInstantiating: return "new";
    case v8::Module::kInstantiated: return "ready";
    case v8::Module::kEvaluating: return "running";
    case v8::Module::kEvaluated: return "done";
    case v8::Module::kErrored: return "failed";
  }
  std::unreachable();
}

void instantiate(Realm& realm, Id id) { std::ignore = realm.modules().instantiate(id); }
v8::MaybeLocal<v8::Value> evaluate(Realm& realm, Id id) {
  v8::MaybeLocal<v8::Value> result;
  const auto run = [&] { result = realm.modules()[id]->Evaluate(realm.context()); };
  realm.tracer() != nullptr ? realm.tracer()->evaluate_module(run) : run();
  return result;
}
bool is_async(Realm& realm, Id id) { return realm.modules()[id]->IsGraphAsync(); }
Value failure(Realm& realm, Id id) { return realm.modules()[id]->GetException(); }
Value namespace_of(Realm& realm, Id id) { return realm.modules()[id]->GetModuleNamespace(); }
void charge_load(Realm& realm) { realm.clock().spend(realm.world().costs.module_load); }

}  // namespace

Binding modules_binding() {
  static constexpr auto natives = std::to_array<Native>({
      {"compileCommonJs", native<compile_commonjs>},
      {"isScript", native<is_script>},
      {"runScript", native<run_script>},
      {"compileModule", native<compile_module>},
      {"createSynthetic", native<create_synthetic>},
      {"setExport", native<set_export>},
      {"requests", native<requests>},
      {"link", native<link>},
      {"status", native<status>},
      {"instantiate", native<instantiate>},
      {"evaluate", native<evaluate>},
      {"isAsync", native<is_async>},
      {"failure", native<failure>},
      {"namespace", native<namespace_of>},
      {"chargeLoad", native<charge_load>},
  });
  return natives;
}

}  // namespace loopsim::js
