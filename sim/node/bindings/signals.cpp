#include <map>

#include "sim/io/real_backend.h"
#include "sim/js/native.h"
#include "sim/node/node_realm.h"

namespace loopsim::node {
namespace {

using js::native;

std::optional<int> number_of(NodeRealm&, const std::string& name) {
  static const std::map<std::string_view, int> numbers{
      {"SIGHUP", SIGHUP},   {"SIGINT", SIGINT},   {"SIGQUIT", SIGQUIT},   {"SIGUSR1", SIGUSR1},
      {"SIGUSR2", SIGUSR2}, {"SIGPIPE", SIGPIPE}, {"SIGTERM", SIGTERM},   {"SIGCHLD", SIGCHLD},
      {"SIGCONT", SIGCONT}, {"SIGTSTP", SIGTSTP}, {"SIGWINCH", SIGWINCH},
  };
  const auto found = numbers.find(name);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

/// A source that never keeps the loop alive, as Node's signal handles do not.
std::function<void()> watch_arrivals(NodeRealm& realm, v8::Local<v8::Function> emit) {
  struct Arrivals {
    v8::Global<v8::Function> emit;
    int count = 0;
  };
  const auto arrivals = std::make_shared<Arrivals>(v8::Global<v8::Function>(realm.isolate(), emit));
  const SourceId source = realm.loop.watch([&realm, arrivals] {
    Callbacks& callbacks = realm.loop.callbacks();
    for (; arrivals->count > 0; --arrivals->count) {
      callbacks.run_with_checkpoint(callbacks.schedule(TaskKind::io, [&] {
        const v8::HandleScope scope(realm.isolate());
        return realm.enter(arrivals->emit.Get(realm.isolate())).IsEmpty() ? Completion::threw : Completion::returned;
      }));
    }
  });
  return [&realm, source, arrivals] {
    ++arrivals->count;
    realm.backend->make_ready(source);
  };
}

void listen_for_signal(NodeRealm& realm, int signal, bool listens, v8::Local<v8::Function> emit) {
  RealSignals& signals = static_cast<RealBackend&>(*realm.backend).signals();
  if (!signals.is_known(signal)) signals.introduce(signal, watch_arrivals(realm, emit));
  signals.listen(signal, listens);
}

}  // namespace

js::Binding signals_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"numberOf", native<number_of>},
      {"listen", native<listen_for_signal>},
  });
  return natives;
}

}  // namespace loopsim::node
