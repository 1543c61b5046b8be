// Ports and children, for either runtime. How a loop comes to take its letters is the runtime's own affair.
#include "sim/js/native.h"
#include "sim/js/serialized_value.h"
#include "sim/threads/group.h"

namespace loopsim::js {
namespace {

using threads::PortId;

struct ClonedParcel final : threads::Parcel {
  explicit ClonedParcel(SerializedValue cloned) : value(std::move(cloned)) {}
  SerializedValue value;
};

// For writing and for reading alike.
void handle_clone(Realm& realm, const SerializedValue& value) {
  constexpr std::uint64_t steps_per_byte = 2;
  realm.meter().spend(value.size() * steps_per_byte);
  for (const auto& store : value.shared()) {
    realm.thread.share_memory();
    if (realm.clock().is_real()) continue;
    const std::span bytes(static_cast<std::byte*>(store->Data()), store->ByteLength());
    threads::RaceProbe* probe = realm.thread.group().race_probe;
    if (probe == nullptr || !probe->is_second_run()) realm.thread.group().shared_memory().watch(bytes, store);
    if (probe != nullptr) store->IsResizableByUserJavaScript() ? probe->give_up() : probe->watch(bytes, store);
  }
  realm.thread.meet();
}

std::vector<PortId> open_channel(Realm& realm) {
  const auto [one, other] = realm.thread.inbox().open_channel();
  return {one, other};
}
PortId open_broadcast(Realm& realm, const std::string& name) { return realm.thread.inbox().open_broadcast(name); }
void release_port(Realm& realm, PortId port) { realm.thread.inbox().release(port); }
void adopt_port(Realm& realm, PortId port) { realm.thread.inbox().adopt(port); }
void close_port(Realm& realm, PortId port) { realm.thread.inbox().close(port); }
void listen_at(Realm& realm, PortId port, std::uint8_t listening) {
  realm.thread.inbox().listen(port, threads::Listening{listening});
}

void pack(Realm& realm, Value value, v8::Local<v8::Array> buffers, v8::Local<v8::Symbol> platform_key,
          v8::Local<v8::Function> fail) {
  const auto transfers = array_buffers_in(realm.context(), buffers);
  if (!transfers) return;
  auto cloned = SerializedValue::write(realm.context(), value, *transfers, {platform_key, {}, fail});
  if (!cloned) return;
  handle_clone(realm, *cloned);
  realm.thread.inbox().in_hand = std::make_shared<ClonedParcel>(std::move(*cloned));
}

void post_packed(Realm& realm, PortId port, const std::string& label) {
  threads::Inbox& inbox = realm.thread.inbox();
  const auto parcel = std::exchange(inbox.in_hand, {});
  if (!parcel || port == 0) return;
  realm.clock().spend(realm.world().costs.message);
  inbox.post(port, parcel, realm.tasks().schedule(TaskKind::message, {}, {.note = label}).tag);
}

v8::MaybeLocal<v8::Value> unpack(Realm& realm, v8::Local<v8::Function> revive) {
  const auto parcel = std::static_pointer_cast<ClonedParcel>(std::exchange(realm.thread.inbox().in_hand, {}));
  if (!parcel) return {};
  handle_clone(realm, parcel->value);
  // A copy, since a broadcast has several readers.
  return SerializedValue(parcel->value).read(realm.context(), {{}, revive, {}});
}

std::string_view take_letter(Realm& realm, PortId port) {
  std::optional<threads::Letter> letter = realm.thread.inbox().take(port);
  if (!letter) return "nothing";
  if (!letter->parcel) return "closed";
  realm.tasks().trace(TraceEvent::Kind::cancelled, letter->sent.task);
  realm.thread.inbox().in_hand = std::move(letter->parcel);
  return "message";
}

std::string_view peek_at(Realm& realm, PortId port) {
  const std::optional<threads::Letter> letter = realm.thread.inbox().peek(port);
  if (letter && !letter->parcel) return "closed";
  return letter && letter->sent.when.at <= realm.clock().now() ? "message" : "nothing";
}

std::uint32_t thread_number(Realm& realm) { return realm.thread.number(); }
PortId door(Realm& realm) { return realm.thread.door(); }
void stop_child(Realm& realm, std::uint32_t child, int exit_code) { realm.thread.stop(child, exit_code); }
bool has_engine(Realm& realm, std::uint32_t child) { return realm.thread.has_engine(child); }
int exit_code_of(Realm& realm, std::uint32_t child) { return realm.thread.exit_code_of(child); }

}  // namespace

Binding threads_binding() {
  static constexpr auto natives = std::to_array<Native>({
      {"openChannel", native<open_channel>},
      {"openBroadcast", native<open_broadcast>},
      {"release", native<release_port>},
      {"adopt", native<adopt_port>},
      {"close", native<close_port>},
      {"listen", native<listen_at>},
      {"pack", native<pack>},
      {"post", native<post_packed>},
      {"take", native<take_letter>},
      {"peek", native<peek_at>},
      {"unpack", native<unpack>},
      {"number", native<thread_number>},
      {"door", native<door>},
      {"stop", native<stop_child>},
      {"hasEngine", native<has_engine>},
      {"exitCodeOf", native<exit_code_of>},
  });
  return natives;
}

}  // namespace loopsim::js
