// What util.inspect and util.types need to know about a value, and JavaScript cannot find out.
#include <array>
#include <optional>
#include <vector>

#include "sim/js/native.h"

namespace loopsim::js {
namespace {

template <bool (v8::Value::*test)() const>
bool is(Realm&, Value value) {
  return (*value->*test)();
}

std::vector<Value> promise_details(Realm& realm, v8::Local<v8::Promise> promise) {
  std::vector<Value> details{to_js(realm.isolate(), static_cast<int>(promise->State()))};
  if (promise->State() != v8::Promise::kPending) details.push_back(promise->Result());
  return details;
}

std::optional<std::vector<Value>> proxy_details(Realm&, Value value) {
  if (!value->IsProxy()) return std::nullopt;
  const auto proxy = value.As<v8::Proxy>();
  return std::vector<Value>{proxy->GetTarget(), proxy->GetHandler()};
}

std::vector<Value> preview_entries(Realm& realm, v8::Local<v8::Object> object) {
  bool paired = false;
  const Value entries = to_js(realm.isolate(), object->PreviewEntries(&paired));
  return {entries, to_js(realm.isolate(), paired)};
}

v8::Local<v8::String> constructor_name(Realm&, v8::Local<v8::Object> object) { return object->GetConstructorName(); }

v8::MaybeLocal<v8::Array> non_index_keys(Realm& realm, v8::Local<v8::Object> object, bool only_enumerable) {
  return object->GetPropertyNames(realm.context(), v8::KeyCollectionMode::kOwnOnly,
                                  only_enumerable ? v8::ONLY_ENUMERABLE : v8::ALL_PROPERTIES,
                                  v8::IndexFilter::kSkipIndices);
}

}  // namespace

Binding inspect_binding() {
  using V = v8::Value;
  static constexpr auto natives = std::to_array<Native>({
      {"promiseDetails", native<promise_details>},
      {"proxyDetails", native<proxy_details>},
      {"previewEntries", native<preview_entries>},
      {"constructorName", native<constructor_name>},
      {"nonIndexKeys", native<non_index_keys>},
      {"isArgumentsObject", native<is<&V::IsArgumentsObject>>},
      {"isArrayBuffer", native<is<&V::IsArrayBuffer>>},
      {"isAsyncFunction", native<is<&V::IsAsyncFunction>>},
      {"isBigIntObject", native<is<&V::IsBigIntObject>>},
      {"isBooleanObject", native<is<&V::IsBooleanObject>>},
      {"isDataView", native<is<&V::IsDataView>>},
      {"isDate", native<is<&V::IsDate>>},
      {"isExternal", native<is<&V::IsExternal>>},
      {"isGeneratorFunction", native<is<&V::IsGeneratorFunction>>},
      {"isGeneratorObject", native<is<&V::IsGeneratorObject>>},
      {"isMap", native<is<&V::IsMap>>},
      {"isMapIterator", native<is<&V::IsMapIterator>>},
      {"isModuleNamespaceObject", native<is<&V::IsModuleNamespaceObject>>},
      {"isNativeError", native<is<&V::IsNativeError>>},
      {"isNumberObject", native<is<&V::IsNumberObject>>},
      {"isPromise", native<is<&V::IsPromise>>},
      {"isProxy", native<is<&V::IsProxy>>},
      {"isRegExp", native<is<&V::IsRegExp>>},
      {"isSet", native<is<&V::IsSet>>},
      {"isSetIterator", native<is<&V::IsSetIterator>>},
      {"isSharedArrayBuffer", native<is<&V::IsSharedArrayBuffer>>},
      {"isStringObject", native<is<&V::IsStringObject>>},
      {"isSymbolObject", native<is<&V::IsSymbolObject>>},
      {"isWeakMap", native<is<&V::IsWeakMap>>},
      {"isWeakSet", native<is<&V::IsWeakSet>>},
  });
  return natives;
}

}  // namespace loopsim::js
