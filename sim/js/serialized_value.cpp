#include "sim/js/serialized_value.h"

#include <array>
#include <cstdlib>
#include <tuple>

#include "sim/js/convert.h"

namespace loopsim::js {

std::optional<std::vector<v8::Local<v8::ArrayBuffer>>> array_buffers_in(v8::Local<v8::Context> context,
                                                                        v8::Local<v8::Array> list) {
  std::vector<v8::Local<v8::ArrayBuffer>> buffers;
  for (std::uint32_t index = 0; index < list->Length(); ++index) {
    Value buffer;
    if (!list->Get(context, index).ToLocal(&buffer)) return std::nullopt;
    buffers.push_back(buffer.As<v8::ArrayBuffer>());
  }
  return buffers;
}

class SerializedValue::Writer : public v8::ValueSerializer::Delegate {
 public:
  Writer(v8::Local<v8::Context> context, Value value, const CloneRules& rules, SerializedValue& result)
      : serializer(context->GetIsolate(), this),
        context_(context),
        value_(value),
        rules_(rules),
        shared_(result.shared_),
        modules_(result.modules_) {}

  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    std::array<Value, 2> arguments{message, value_};
    std::ignore = rules_.fail->Call(context_, rules_.fail, arguments.size(), arguments.data());
  }

  bool HasCustomHostObject(v8::Isolate*) override { return true; }

  v8::Maybe<bool> IsHostObject(v8::Isolate*, v8::Local<v8::Object> object) override {
    return object->Has(context_, rules_.platform_key);
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* isolate, v8::Local<v8::Object> object) override {
    Value method;
    if (!object->Get(context_, rules_.platform_key).ToLocal(&method)) return v8::Nothing<bool>();
    if (!method->IsFunction()) {
      ThrowDataCloneError(to_js(isolate, "Cannot clone object of unsupported type."));
      return v8::Nothing<bool>();
    }
    Value data;
    if (!method.As<v8::Function>()->Call(context_, object, 0, nullptr).ToLocal(&data)) return v8::Nothing<bool>();
    return serializer.WriteValue(context_, data);
  }

  v8::Maybe<std::uint32_t> GetSharedArrayBufferId(v8::Isolate*, v8::Local<v8::SharedArrayBuffer> buffer) override {
    shared_.push_back(buffer->GetBackingStore());
    return v8::Just(static_cast<std::uint32_t>(shared_.size() - 1));
  }

  v8::Maybe<std::uint32_t> GetWasmModuleTransferId(v8::Isolate*, v8::Local<v8::WasmModuleObject> module) override {
    modules_.push_back(std::make_shared<v8::CompiledWasmModule>(module->GetCompiledModule()));
    return v8::Just(static_cast<std::uint32_t>(modules_.size() - 1));
  }

  v8::ValueSerializer serializer;

 private:
  v8::Local<v8::Context> context_;
  Value value_;
  const CloneRules& rules_;
  Memory& shared_;
  Modules& modules_;
};

class SerializedValue::Reader : public v8::ValueDeserializer::Delegate {
 public:
  Reader(v8::Local<v8::Context> context, const CloneRules& rules, const SerializedValue& source)
      : deserializer(context->GetIsolate(), source.bytes_.data(), source.bytes_.size(), this),
        context_(context),
        rules_(rules),
        shared_(source.shared_),
        modules_(source.modules_) {}

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* isolate) override {
    // V8 forbids JavaScript while it reads, but reviving runs only the runtime's own.
    const v8::Isolate::AllowJavascriptExecutionScope allow(isolate);
    Value data;
    Value object;
    if (!deserializer.ReadValue(context_).ToLocal(&data)) return {};
    if (!rules_.revive->Call(context_, rules_.revive, 1, &data).ToLocal(&object)) return {};
    return object.As<v8::Object>();
  }

  v8::MaybeLocal<v8::SharedArrayBuffer> GetSharedArrayBufferFromId(v8::Isolate* isolate, std::uint32_t id) override {
    return v8::SharedArrayBuffer::New(isolate, shared_[id]);
  }

  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* isolate, std::uint32_t id) override {
    return v8::WasmModuleObject::FromCompiledModule(isolate, *modules_[id]);
  }

  v8::ValueDeserializer deserializer;

 private:
  v8::Local<v8::Context> context_;
  const CloneRules& rules_;
  const Memory& shared_;
  const Modules& modules_;
};

std::optional<SerializedValue> SerializedValue::write(v8::Local<v8::Context> context, Value value,
                                                      std::span<const v8::Local<v8::ArrayBuffer>> transfers,
                                                      const CloneRules& rules) {
  SerializedValue result;
  Writer writer(context, value, rules, result);
  for (std::uint32_t id = 0; id < transfers.size(); ++id) writer.serializer.TransferArrayBuffer(id, transfers[id]);
  writer.serializer.WriteHeader();
  if (writer.serializer.WriteValue(context, value).IsNothing()) return std::nullopt;

  for (const auto& buffer : transfers) {
    result.transferred_.push_back(buffer->GetBackingStore());
    if (buffer->Detach({}).IsNothing()) return std::nullopt;
  }
  const auto [data, size] = writer.serializer.Release();
  const std::unique_ptr<std::uint8_t, void (*)(void*)> owner(data, std::free);
  result.bytes_.assign(data, data + size);
  return result;
}

v8::MaybeLocal<v8::Value> SerializedValue::read(v8::Local<v8::Context> context, const CloneRules& rules) && {
  Reader reader(context, rules, *this);
  for (std::uint32_t id = 0; id < transferred_.size(); ++id) {
    reader.deserializer.TransferArrayBuffer(id,
                                            v8::ArrayBuffer::New(context->GetIsolate(), std::move(transferred_[id])));
  }
  if (reader.deserializer.ReadHeader(context).IsNothing()) return {};
  return reader.deserializer.ReadValue(context);
}

}  // namespace loopsim::js
