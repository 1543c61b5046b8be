#pragma once

#include <v8.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace loopsim::js {

/// What the runtime adds to V8's structured clone.
struct CloneRules {
  /// An object that has this key, or inherits it, is a platform object. The key holds a method that returns the data
  /// to send in the object's place, or throws.
  v8::Local<v8::Symbol> platform_key;
  /// `(data) => object`: the other half of that method.
  v8::Local<v8::Function> revive;
  /// `(message, value) => never`: throws a DataCloneError. The value is the whole of what was to be cloned.
  v8::Local<v8::Function> fail;
};

/// The items must be array buffers. Empty means that an exception is pending.
std::optional<std::vector<v8::Local<v8::ArrayBuffer>>> array_buffers_in(v8::Local<v8::Context> context,
                                                                        v8::Local<v8::Array> list);

/// A structured clone on its way. It belongs to no isolate, so it can travel between workers.
class SerializedValue {
 public:
  /// Detaches the `transfers`, which must be distinct and detachable. Empty means that an exception is pending.
  static std::optional<SerializedValue> write(v8::Local<v8::Context> context, v8::Local<v8::Value> value,
                                              std::span<const v8::Local<v8::ArrayBuffer>> transfers,
                                              const CloneRules& rules);

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] std::span<const std::shared_ptr<v8::BackingStore>> shared() const { return shared_; }

  /// Once only, since the new value takes over the transferred memory.
  v8::MaybeLocal<v8::Value> read(v8::Local<v8::Context> context, const CloneRules& rules) &&;

 private:
  using Memory = std::vector<std::shared_ptr<v8::BackingStore>>;
  using Modules = std::vector<std::shared_ptr<v8::CompiledWasmModule>>;

  class Writer;
  class Reader;

  std::vector<std::uint8_t> bytes_;
  Memory transferred_;
  Memory shared_;
  Modules modules_;
};

}  // namespace loopsim::js
