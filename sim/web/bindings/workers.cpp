#include "sim/js/native.h"
#include "sim/threads/group.h"
#include "sim/web/letters.h"
#include "sim/workers/worker.h"

namespace loopsim::web {
namespace {

using js::native;
using threads::PortId;

void listen_for_letters(WebRealm& realm, PortId port, std::uint32_t slot, int queue) {
  if (!realm.letters) realm.letters = std::make_shared<Letters>(realm);
  realm.letters->listen(port, slot, queue < 0 ? std::nullopt : std::optional<browser::Ports::Id>(queue));
}

std::uint32_t start_worker(WebRealm& realm, PortId door) {
  const auto run = [objects = realm.objects](js::Engine& engine, Clock& clock, const RunRequest& page,
                                             const Limits& limits) {
    World world = page.world;
    world.input.clear();
    world.hidden = false;  // Chrome does not throttle a worker.
    const RunRequest request{page.program, world,      page.profile, page.output,
                             page.chooser, page.trace, page.figures, page.thread};
    WebRealm worker(engine, clock, request, limits);
    worker.objects = objects;
    worker.run();
  };
  const threads::Thread::Start start{.start = realm.world().costs.web_worker_start, .end = {}, .door = door};
  return workers::start_worker(realm, {realm.program, {}, start, run}).number;
}

void close_worker(WebRealm& realm) { realm.loop.close(); }

void wait_for_script(WebRealm& realm, double latency_ms) {
  realm.clock().block(from_ms(latency_ms));
  realm.clock().spend(realm.world().costs.resource_load);
}

}  // namespace

js::Binding workers_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"listen", native<listen_for_letters>},
      {"start", native<start_worker>},
      {"close", native<close_worker>},
      {"waitForScript", native<wait_for_script>},
  });
  return natives;
}

}  // namespace loopsim::web
