#include "sim/js/es_modules.h"

#include <algorithm>

#include "sim/js/realm.h"

namespace loopsim::js {

using Context = v8::Local<v8::Context>;
using Module = v8::Local<v8::Module>;

void EsModules::install_callbacks(v8::Isolate* isolate) {
  isolate->SetHostImportModuleDynamicallyCallback(
      [](Context context, v8::Local<v8::Data>, Value referrer, v8::Local<v8::String> specifier,
         v8::Local<v8::FixedArray> attributes) -> v8::MaybeLocal<v8::Promise> {
        std::vector<Value> pairs(attributes->Length());
        for (int index = 0; index < attributes->Length(); ++index) {
          pairs[index] = attributes->Get(context, index).As<v8::Value>();
        }
        Realm& realm = Realm::of(context->GetIsolate());
        Value promise;
        if (!realm.call_back(Hook::importDynamically, {referrer, specifier, to_js(realm.isolate(), pairs)})
                 .ToLocal(&promise)) {
          return {};
        }
        return promise.As<v8::Promise>();
      });
  isolate->SetHostInitializeImportMetaObjectCallback([](Context context, Module module, v8::Local<v8::Object> meta) {
    Realm& realm = Realm::of(context->GetIsolate());
    realm.call_back(Hook::fillImportMeta, {to_js(realm.isolate(), realm.modules().id_of(module)), meta});
  });
}

EsModules::Id EsModules::add(Module module) {
  const auto id = static_cast<Id>(records_.size());
  records_.push_back({{realm_.isolate(), module}});
  by_hash_.emplace(module->GetIdentityHash(), id);
  return id;
}

EsModules::Id EsModules::add_synthetic(v8::Local<v8::String> name, const std::vector<v8::Local<v8::String>>& exports) {
  const auto evaluate = [](Context context, Module module) -> v8::MaybeLocal<v8::Value> {
    Realm& realm = Realm::of(context->GetIsolate());
    v8::Local<v8::Promise::Resolver> done;
    if (realm.call_back(Hook::evaluateSynthetic, {to_js(realm.isolate(), realm.modules().id_of(module))}).IsEmpty() ||
        !v8::Promise::Resolver::New(context).ToLocal(&done) ||
        done->Resolve(context, v8::Undefined(realm.isolate())).IsNothing()) {
      return {};
    }
    return done->GetPromise();
  };
  return add(v8::Module::CreateSyntheticModule(realm_.isolate(), name, {exports.data(), exports.size()}, evaluate));
}

v8::Maybe<bool> EsModules::instantiate(Id id) const {
  const auto follow_link = [](Context context, v8::Local<v8::String> specifier, v8::Local<v8::FixedArray>,
                              Module importer) -> v8::MaybeLocal<v8::Module> {
    v8::Isolate* isolate = context->GetIsolate();
    const EsModules& modules = Realm::of(isolate).modules();
    const auto& links = modules.records_[modules.id_of(importer)].links;
    const auto link = links.find(from_js<std::string>(isolate, specifier));
    if (link != links.end()) return modules[link->second];
    isolate->ThrowError("A module that this one imports has not loaded");
    return {};
  };
  return (*this)[id]->InstantiateModule(realm_.context(), follow_link);
}

Module EsModules::operator[](Id id) const { return records_[id].module.Get(realm_.isolate()); }

EsModules::Id EsModules::id_of(Module module) const {
  const auto [first, last] = by_hash_.equal_range(module->GetIdentityHash());
  return std::find_if(first, last, [&](const auto& entry) { return records_[entry.second].module == module; })->second;
}

}  // namespace loopsim::js
