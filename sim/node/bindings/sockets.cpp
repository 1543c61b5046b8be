#include <fmt/format.h>
#include <uv.h>

#include <algorithm>

#include "sim/io/outside/outside.h"
#include "sim/io/sockets/lookup.h"
#include "sim/js/native.h"
#include "sim/loop/node/socket_handle.h"
#include "sim/node/pool_job.h"
#include "sim/node/workers.h"

namespace loopsim::node {

/// A process's socket handles, which the library knows by slot.
struct Network {
  struct Entry {
    std::unique_ptr<SocketHandle> handle;
    std::optional<Address> listening;
    /// Where the program believes that it is connected, if world.network sent it elsewhere.
    std::optional<Address> named_peer;
  };

  std::vector<Entry> entries;
  v8::Global<v8::Function> listener;
  SocketId accepted = 0;  ///< While its `connection` event runs.
  bool has_hinted = false;
};

namespace {

using js::native;
using js::to_js;
using Slot = std::uint32_t;

Network& network(NodeRealm& realm) {
  if (!realm.network) realm.network = std::make_shared<Network>();
  return *realm.network;
}

Network::Entry& entry(NodeRealm& realm, Slot slot) { return network(realm).entries.at(slot); }

SocketHandle& handle(NodeRealm& realm, Slot slot) { return *entry(realm, slot).handle; }

void hint_at_routes(NodeRealm& realm, std::string_view unrouted) {
  if (unrouted.empty() || std::exchange(network(realm).has_hinted, true)) return;
  realm.hint(fmt::format(
      "{:?} has no route, so it fails as it would offline; a scenario's world.network can give it one", unrouted));
}

js::Value copy_of(NodeRealm& realm, std::string_view bytes) {
  if (bytes.empty()) return v8::Undefined(realm.isolate());
  return realm.buffer_of(bytes);
}

Completion deliver(NodeRealm& realm, Slot slot, const SocketEvent& event) {
  v8::Isolate* isolate = realm.isolate();
  const v8::HandleScope scope(isolate);
  network(realm).accepted = event.accepted;
  if (event.error != 0) hint_at_routes(realm, realm.backend->outside().first_unrouted());
  if (event.kind == SocketEvent::Kind::closed) entry(realm, slot) = {};
  std::array arguments{to_js(isolate, slot), to_js(isolate, std::to_underlying(event.kind)),
                       to_js(isolate, -event.error), copy_of(realm, event.bytes)};
  return realm.enter(network(realm).listener.Get(isolate), arguments).IsEmpty() ? Completion::threw
                                                                                : Completion::returned;
}

void set_listener(NodeRealm& realm, v8::Local<v8::Function> listener) {
  network(realm).listener.Reset(realm.isolate(), listener);
}

void create(NodeRealm& realm, Slot slot, bool is_accepted) {
  auto& entries = network(realm).entries;
  if (slot >= entries.size()) entries.resize(slot + 1);
  entries[slot].handle = std::make_unique<SocketHandle>(
      realm.loop, realm.profile, [&realm, slot](const SocketEvent& event) { return deliver(realm, slot, event); });
  if (is_accepted) entries[slot].handle->adopt(network(realm).accepted);
}

/// For a connection that goes to another process, which calls `expect` and then makes a handle for it.
std::optional<SocketId> give_away(NodeRealm& realm, Slot slot) {
  const std::optional<SocketId> socket = handle(realm, slot).release();
  if (socket) realm.backend->sockets().hand_over(*socket);
  return socket;
}

void expect_socket(NodeRealm& realm, SocketId socket) {
  realm.backend->sockets().take_over(socket);
  network(realm).accepted = socket;
}

/// A port below 0 makes the host a path.
std::optional<Address> address_from(const std::string& host, int port) {
  return port < 0 ? Address{Family::path, host} : Address::parse(host, static_cast<std::uint16_t>(port));
}

int bind(NodeRealm& realm, Slot slot, const std::string& host, int port, bool ipv6_only, bool reuse_port) {
  const auto address = address_from(host, port);
  return address ? -handle(realm, slot).bind(*address, {ipv6_only, reuse_port}) : UV_EINVAL;
}

int listen(NodeRealm& realm, Slot slot, int backlog) {
  if (const Errno error = handle(realm, slot).listen(backlog)) return -error;
  if (const auto address = handle(realm, slot).local_address(); address && address->family != Family::path) {
    entry(realm, slot).listening = *address;
    realm.backend->outside().note_listening(*address);
  }
  return 0;
}

int connect(NodeRealm& realm, Slot slot, const std::string& host, int port) {
  const auto address = address_from(host, port);
  if (!address) return UV_EINVAL;
  const Address destination = realm.backend->outside().destination(*address);
  if (destination != *address) entry(realm, slot).named_peer = address;
  const Errno error = handle(realm, slot).connect(destination);
  if (error == ENETUNREACH) hint_at_routes(realm, host);
  return -error;
}

int set_reading(NodeRealm& realm, Slot slot, bool reads) {
  if (reads) return -handle(realm, slot).start_reading();
  handle(realm, slot).stop_reading();
  return 0;
}

int write_to_socket(NodeRealm& realm, Slot slot, v8::Local<v8::Uint8Array> view) {
  const std::string_view bytes(static_cast<const char*>(view->Buffer()->Data()) + view->ByteOffset(),
                               view->ByteLength());
  const auto is_done = handle(realm, slot).write(bytes);
  if (!is_done) return -is_done.error();
  return *is_done ? 0 : 1;
}

int shutdown(NodeRealm& realm, Slot slot) { return -handle(realm, slot).shutdown(); }

void close(NodeRealm& realm, Slot slot, bool with_reset) {
  handle(realm, slot).close(with_reset);
  if (const auto address = std::exchange(entry(realm, slot).listening, {}))
    realm.backend->outside().note_closed(*address);
}

void set_ref(NodeRealm& realm, Slot slot, bool ref) { handle(realm, slot).set_ref(ref); }
void set_no_delay(NodeRealm& realm, Slot slot, bool no_delay) { handle(realm, slot).set_no_delay(no_delay); }
void limit_reads(NodeRealm& realm, Slot slot, std::size_t bytes) { handle(realm, slot).limit_reads(bytes); }
std::size_t unsent(NodeRealm& realm, Slot slot) { return handle(realm, slot).unsent(); }

js::Value address(NodeRealm& realm, Slot slot, bool of_peer) {
  v8::Isolate* isolate = realm.isolate();
  const auto found = of_peer ? handle(realm, slot).peer_address() : handle(realm, slot).local_address();
  if (!found) return to_js(isolate, -found.error());
  const Address shown = of_peer ? entry(realm, slot).named_peer.value_or(*found) : *found;
  return to_js(isolate, std::vector<js::Value>{to_js(isolate, shown.host), to_js(isolate, shown.port)});
}

std::optional<std::string> shortest_form(NodeRealm& /*realm*/, const std::string& ip) {
  return Address::parse(ip, 0).transform([](const Address& parsed) { return parsed.host; });
}

bool has_route(NodeRealm& realm, const std::string& host, int port) {
  return std::ranges::any_of(realm.world().network, [&](const Route& route) {
    return route.origin.host == host && route.origin.port == port;
  });
}

bool is_virtual(NodeRealm& realm) { return realm.world().io == IoMode::simulated; }

void look_up(NodeRealm& realm, Slot slot, const std::string& name, int family, int flags) {
  Lookup lookup = Lookup::of(realm.world(), realm.backend->outside().routes(), name, family, flags);
  queue_job(realm, slot, JobKind::lookup, lookup.cost, std::move(lookup.work),
            [name](NodeRealm& asker, const LookupAnswer& answer) {
              if (answer.lacks_route) hint_at_routes(asker, name);
              return answer.error == 0 ? to_js(asker.isolate(), answer.addresses)
                                       : to_js(asker.isolate(), answer.error);
            });
}

}  // namespace

void close_sockets(NodeRealm& realm) {
  for (Network::Entry& each : network(realm).entries) {
    const std::optional<SocketId> socket = each.handle ? each.handle->release() : std::nullopt;
    if (!socket) continue;
    try {
      realm.backend->sockets().close(*socket);
    } catch (const Halt&) {
      realm.backend->sockets().close(*socket);  // It was stopped while it waited its turn, and waits no more.
    }
    if (each.listening) realm.backend->outside().note_closed(*each.listening);
  }
}

js::Binding sockets_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"setListener", native<set_listener>},
      {"create", native<create>},
      {"giveAway", native<give_away>},
      {"expect", native<expect_socket>},
      {"bind", native<bind>},
      {"listen", native<listen>},
      {"connect", native<connect>},
      {"setReading", native<set_reading>},
      {"write", native<write_to_socket>},
      {"shutdown", native<shutdown>},
      {"close", native<close>},
      {"setRef", native<set_ref>},
      {"setNoDelay", native<set_no_delay>},
      {"limitReads", native<limit_reads>},
      {"unsent", native<unsent>},
      {"address", native<address>},
      {"shortestForm", native<shortest_form>},
      {"hasRoute", native<has_route>},
      {"isVirtual", native<is_virtual>},
      {"lookUp", native<look_up>},
  });
  return natives;
}

}  // namespace loopsim::node
