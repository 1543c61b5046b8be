#pragma once

#include <v8.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Conversions between C++ and JavaScript values.
namespace loopsim::js {

using Value = v8::Local<v8::Value>;

// V8 keeps most whole numbers unboxed. Its API would take two calls to find one.
inline v8::internal::Address tagged(Value value) { return v8::internal::ValueHelper::ValueAsAddress(*value); }
inline bool is_unboxed(Value value) { return !v8::internal::Internals::HasHeapObjectTag(tagged(value)); }
inline int unboxed(Value value) { return v8::internal::Internals::SmiValue(tagged(value)); }

/// Whether `from_js<T>` is safe. The library passes a program's values on, and cannot be trusted to have checked them.
template <class T>
bool converts_to(Value value) {
  if constexpr (std::same_as<T, bool> || std::same_as<T, Value>)
    return true;
  else if constexpr (std::is_arithmetic_v<T>)
    return is_unboxed(value) || value->IsNumber();
  else if constexpr (std::same_as<T, std::string> || std::same_as<T, v8::Local<v8::String>>)
    return value->IsString();
  else if constexpr (std::same_as<T, v8::Local<v8::Object>>)
    return value->IsObject();
  else if constexpr (std::same_as<T, v8::Local<v8::Array>>)
    return value->IsArray();
  else if constexpr (std::same_as<T, v8::Local<v8::Function>>)
    return value->IsFunction();
  else if constexpr (std::same_as<T, v8::Local<v8::Promise>>)
    return value->IsPromise();
  else if constexpr (std::same_as<T, v8::Local<v8::Uint8Array>>)
    return value->IsUint8Array();
  else if constexpr (std::same_as<T, v8::Local<v8::ArrayBuffer>>)
    return value->IsArrayBuffer();
  else if constexpr (std::same_as<T, v8::Local<v8::Symbol>>)
    return value->IsSymbol();
  else if constexpr (std::same_as<T, v8::Local<v8::ArrayBufferView>>)
    return value->IsArrayBufferView();
  else
    static_assert(false, "no check for this type");
}

template <class T>
T from_js(v8::Isolate* isolate, Value value) {
  if constexpr (std::same_as<T, bool>) {
    return value != v8::False(isolate) && (value == v8::True(isolate) || value->BooleanValue(isolate));
  } else if constexpr (std::is_integral_v<T>) {
    if (is_unboxed(value)) return static_cast<T>(unboxed(value));
    // C++ does not define the conversion of a number that does not fit, but it does wrap one integer into another.
    constexpr double most = 0x1p62;
    const double number = value.As<v8::Number>()->Value();
    return static_cast<T>(static_cast<std::int64_t>(std::isnan(number) ? 0 : std::clamp(number, -most, most)));
  } else if constexpr (std::is_arithmetic_v<T>) {
    if (is_unboxed(value)) return static_cast<T>(unboxed(value));
    return static_cast<T>(value.As<v8::Number>()->Value());
  } else if constexpr (std::same_as<T, std::string>) {
    const v8::String::Utf8Value text(isolate, value);
    return *text ? std::string(*text, text.length()) : std::string();
  } else {
    return T::Cast(value);
  }
}

/// Only for prefetching, where a wrong address does no harm: the collector may move the object at any time.
inline const char* address_hint(Value object) { return std::bit_cast<const char*>(tagged(object)); }

/// Text that is too long for a JavaScript string comes out empty.
inline v8::Local<v8::String> to_js(v8::Isolate* isolate, std::string_view text) {
  return v8::String::NewFromUtf8(isolate, text.data(), v8::NewStringType::kNormal, static_cast<int>(text.size()))
      .FromMaybe(v8::String::Empty(isolate));
}

/// For a property's name, which V8 would otherwise copy first and look up later.
inline v8::Local<v8::String> to_key(v8::Isolate* isolate, std::string_view name) {
  return v8::String::NewFromUtf8(isolate, name.data(), v8::NewStringType::kInternalized, static_cast<int>(name.size()))
      .ToLocalChecked();
}

template <class T>
  requires std::is_arithmetic_v<T>
Value to_js(v8::Isolate* isolate, T value) {
  if constexpr (std::same_as<T, bool>) {
    return v8::Boolean::New(isolate, value);
  } else {
    return v8::Number::New(isolate, static_cast<double>(value));
  }
}

template <class T>
Value to_js(v8::Isolate*, v8::Local<T> value) {
  return value;
}

/// Empty means that an exception is pending, so the value does not matter.
template <class T>
Value to_js(v8::Isolate* isolate, v8::MaybeLocal<T> value) {
  return value.FromMaybe(Value(v8::Undefined(isolate)));
}

template <class T>
Value to_js(v8::Isolate* isolate, const std::vector<T>& values) {
  std::vector<Value> items;
  items.reserve(values.size());
  for (const T& value : values) items.push_back(to_js(isolate, value));
  return v8::Array::New(isolate, items.data(), items.size());
}

template <class T>
Value to_js(v8::Isolate* isolate, const std::optional<T>& value) {
  return value ? Value(to_js(isolate, *value)) : Value(v8::Undefined(isolate));
}

}  // namespace loopsim::js
