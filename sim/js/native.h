#pragma once

#include <span>
#include <utility>

#include "sim/js/convert.h"
#include "sim/js/realm.h"

namespace loopsim::js {

inline void add_natives(v8::Local<v8::Context> context, v8::Local<v8::Object> object, Binding natives) {
  v8::Isolate* isolate = context->GetIsolate();
  for (const Native& entry : natives) {
    v8::Local<v8::Function> function;
    if (!v8::Function::New(context, entry.callback, {}, 0, v8::ConstructorBehavior::kThrow).ToLocal(&function)) break;
    std::ignore = object->CreateDataProperty(context, to_key(isolate, entry.name), function);
  }
}

namespace detail {

template <auto function, class Host, class Result, class... Args>
void invoke(Result (* /*function*/)(Host&, Args...), const v8::FunctionCallbackInfo<v8::Value>& info) {
  v8::Isolate* isolate = info.GetIsolate();
  auto& host = static_cast<Host&>(Realm::of(isolate));
  [[maybe_unused]] int position = 0;
  const std::array<Value, sizeof...(Args)> given{(void(sizeof(Args)), info[position++])...};
  position = 0;
  if (!(converts_to<std::remove_cvref_t<Args>>(given[position++]) && ...)) {
    isolate->ThrowException(v8::Exception::TypeError(to_js(isolate, "Illegal invocation")));
    return;
  }
  const auto call = [&]<std::size_t... index>(std::index_sequence<index...>) {
    return function(host, from_js<std::remove_cvref_t<Args>>(isolate, given[index])...);
  };
  host.guard([&] {
    if constexpr (std::is_void_v<Result>) {
      call(std::index_sequence_for<Args...>());
    } else if constexpr (std::same_as<Result, bool> || std::same_as<Result, std::int32_t>) {
      info.GetReturnValue().Set(call(std::index_sequence_for<Args...>()));  // With no handle.
    } else {
      info.GetReturnValue().Set(to_js(isolate, call(std::index_sequence_for<Args...>())));
    }
  });
}

}  // namespace detail

/// Makes `Result function(Realm&, Args...)` callable from JavaScript. It may take a class derived from Realm instead,
/// and may throw Halt.
template <auto function>
void native(const v8::FunctionCallbackInfo<v8::Value>& info) {
  detail::invoke<function>(function, info);
  if (const auto& note = Realm::of(info.GetIsolate()).on_native_call) note(native<function>, info);
}

/// `native` in one piece, for the few that a program may call millions of times. The library must not as it loads.
template <auto function>
[[gnu::flatten]] void hot_native(const v8::FunctionCallbackInfo<v8::Value>& info) {
  detail::invoke<function>(function, info);
}

}  // namespace loopsim::js
