#include "sim/node/workers.h"

#include "sim/js/native.h"
#include "sim/threads/group.h"
#include "sim/workers/worker.h"

namespace loopsim::node {
namespace {

using js::native;
using threads::PortId;

void serve_ports_by(NodeRealm& realm, v8::Local<v8::Function> listener) {
  realm.ports = std::make_shared<Ports>(realm, listener);
}
void keep_alive_by_ports(NodeRealm& realm, bool keeps) { realm.ports->keep_alive(keeps); }
void place_port(NodeRealm& realm, PortId port) { realm.ports->place(port); }
void put_port_first(NodeRealm& realm, PortId port) { realm.thread.inbox().put(port, 0); }
void put_port_last(NodeRealm& realm, PortId port) { realm.thread.inbox().put(port, threads::last_rank); }
bool is_serving_port(NodeRealm& realm, PortId port) { return realm.ports->is_serving(port); }

std::vector<std::string> strings_in(NodeRealm& realm, v8::Local<v8::Array> array) {
  std::vector<std::string> strings;
  js::Value item;
  for (std::uint32_t index = 0; index < array->Length() && array->Get(realm.context(), index).ToLocal(&item); ++index) {
    strings.push_back(js::from_js<std::string>(realm.isolate(), item));
  }
  return strings;
}

std::vector<std::uint32_t> start_child(NodeRealm& realm, bool is_process, const std::string& file,
                                       const std::string& directory, v8::Local<v8::Array> arguments,
                                       v8::Local<v8::Array> env_pairs, PortId door) {
  const Costs& costs = realm.world().costs;
  workers::WorkerSetup setup{.program = {file, file == realm.program.file ? realm.program.steps : std::nullopt,
                                         directory, strings_in(realm, arguments)},
                             .env = {},
                             .start = {is_process ? costs.process_start : costs.worker_start,
                                       is_process ? costs.process_end : costs.worker_end, door, is_process},
                             .run = [](js::Engine& engine, Clock& clock, const RunRequest& request,
                                       const Limits& limits) { NodeRealm(engine, clock, request, limits).run(); }};
  const std::vector<std::string> env = strings_in(realm, env_pairs);
  for (std::size_t index = 0; index + 1 < env.size(); index += 2) setup.env[env[index]] = env[index + 1];
  realm.clock().spend(is_process ? costs.fork : costs.worker_creation);
  const auto [number, life] = workers::start_worker(realm, std::move(setup));
  return {number, life, pid_of(realm, number)};
}

bool is_forked(NodeRealm& realm) {
  return realm.thread.number() != 0 && realm.thread.process() == realm.thread.number();
}

void catch_signal(NodeRealm& realm, int signal, bool catches) { realm.thread.catch_signal(signal, catches); }
bool catches_signal(NodeRealm& realm, std::uint32_t child, int signal) {
  return realm.thread.is_caught_by(child, signal);
}

}  // namespace

js::Binding workers_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"servePortsBy", native<serve_ports_by>},
      {"keepAlive", native<keep_alive_by_ports>},
      {"place", native<place_port>},
      {"putFirst", native<put_port_first>},
      {"putLast", native<put_port_last>},
      {"isServing", native<is_serving_port>},
      {"start", native<start_child>},
      {"isForked", native<is_forked>},
      {"catchSignal", native<catch_signal>},
      {"catchesSignal", native<catches_signal>},
  });
  return natives;
}

}  // namespace loopsim::node
