#pragma once

#include <algorithm>

#include "sim/js/native.h"
#include "sim/node/crypto/recipes.h"

// How bytes, OpenSSL's objects and the price of work cross between the crypto bindings and JavaScript.
namespace loopsim::node::crypto {

using ByteArray = v8::Local<v8::Uint8Array>;

inline std::string_view view_of(ByteArray bytes) {
  if (bytes->ByteLength() == 0) return {};
  return {static_cast<const char*>(bytes->Buffer()->Data()) + bytes->ByteOffset(), bytes->ByteLength()};
}

/// An ArrayBuffer, or undefined for a failure.
inline js::Value to_buffer(js::Realm& realm, const std::optional<std::string>& bytes) {
  v8::Local<v8::ArrayBuffer> buffer;
  if (!bytes || !v8::ArrayBuffer::MaybeNew(realm.isolate(), bytes->size()).ToLocal(&buffer)) {
    return v8::Undefined(realm.isolate());
  }
  std::ranges::copy(*bytes, static_cast<char*>(buffer->Data()));
  return buffer;
}

/// Hands an object to the garbage collector. The library must keep the handle from the program.
template <class T>
js::Value to_handle(js::Realm& realm, T object) {
  const auto release = [](void* data, std::size_t, void*) { delete static_cast<T*>(data); };
  auto store = v8::ArrayBuffer::NewBackingStore(new T(std::move(object)), sizeof(T), release, nullptr);
  return v8::ArrayBuffer::New(realm.isolate(), std::move(store));
}

template <class T>
T& from_handle(js::Value handle) {
  if (!handle->IsArrayBuffer()) throw std::logic_error("not a crypto handle");
  return *static_cast<T*>(handle.As<v8::ArrayBuffer>()->Data());
}

/// Counts work that loopsim really does towards the step limit. The price is by the default costs, so a world in which
/// hashing is free still ends.
inline void count_work(js::Realm& realm, const Cost& default_price) {
  if (!realm.clock().is_real()) realm.meter().count(default_price.typical.count());
}

/// Blocks the loop for a `bulk_cost`.
inline void charge_bulk(js::Realm& realm, std::size_t size, double weight) {
  realm.clock().spend(bulk_cost(realm.world().costs, size, weight));
  count_work(realm, bulk_cost({}, size, weight));
}

}  // namespace loopsim::node::crypto
