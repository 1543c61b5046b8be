#include <array>

#include "sim/js/native.h"
#include "sim/js/serialized_value.h"

namespace loopsim::js {
namespace {

bool is_transferable(Realm&, Value value) {
  if (!value->IsArrayBuffer()) return false;
  const auto buffer = value.As<v8::ArrayBuffer>();
  return buffer->IsDetachable() && !buffer->WasDetached();
}

v8::MaybeLocal<v8::Value> clone(Realm& realm, Value value, v8::Local<v8::Array> transfer_list,
                                v8::Local<v8::Symbol> platform_key, v8::Local<v8::Function> revive,
                                v8::Local<v8::Function> fail) {
  const auto context = realm.context();
  const auto transfers = array_buffers_in(context, transfer_list);
  if (!transfers) return {};
  const CloneRules rules{platform_key, revive, fail};
  auto serialized = SerializedValue::write(context, value, *transfers, rules);
  if (!serialized) return {};
  constexpr std::uint64_t steps_per_byte = 10;
  realm.meter().spend(serialized->size() * steps_per_byte);
  return std::move(*serialized).read(context, rules);
}

}  // namespace

Binding clone_binding() {
  static constexpr std::array natives{
      Native{"isTransferable", native<is_transferable>},
      Native{"clone", native<clone>},
  };
  return natives;
}

}  // namespace loopsim::js
