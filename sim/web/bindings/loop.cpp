#include <algorithm>

#include "sim/js/native.h"
#include "sim/web/web_realm.h"

namespace loopsim::web {
namespace {

using namespace browser;
using js::native;
using Slot = std::uint32_t;

Callback callback_for(WebRealm& realm, Slot slot) { return realm.callback_for(js::Hook::runCallback, slot); }

Duration stated(double ms) { return from_ms(std::min(ms, max_stated_ms)); }

void remember(WebRealm& realm, Slot slot, WebRealm::Waiting waiting) {
  if (slot >= realm.waiting.size()) realm.waiting.resize(slot + 1);
  realm.waiting[slot] = waiting;
}

void queue_task(WebRealm& realm, Slot slot, int source, double delay_ms, int priority) {
  remember(realm, slot,
           realm.loop.queue_task(static_cast<TaskSource>(source), callback_for(realm, slot), stated(delay_ms),
                                 static_cast<Priority>(priority)));
}

void queue_after(WebRealm& realm, Slot slot, int source, const std::string& cost_name, double ms) {
  const auto costs = named_costs();
  const auto named = std::ranges::find(costs, cost_name, &NamedCost::name);
  const Cost cost = named == costs.end() ? Cost{} : realm.world().costs.*named->member;
  const Moment arrival = realm.clock().timeline().after(realm.clock().mark() + stated(ms), cost);
  remember(realm, slot,
           realm.loop.queue_from_outside(static_cast<TaskSource>(source), callback_for(realm, slot), arrival));
}

void set_priority(WebRealm& realm, Slot slot, int priority) {
  realm.loop.queues().set_priority(std::get<QueuedId>(realm.waiting[slot]), static_cast<Priority>(priority));
}

void start_timer(WebRealm& realm, Slot slot, double ms, bool repeats) {
  remember(realm, slot, realm.loop.timers().start(stated(ms), callback_for(realm, slot), repeats));
}

void request_animation_frame(WebRealm& realm, Slot slot, std::uint32_t window) {
  remember(realm, slot, realm.loop.frames().request_animation_frame(window, callback_for(realm, slot)));
}

void request_idle_callback(WebRealm& realm, Slot slot, double timeout_ms) {
  remember(realm, slot, realm.loop.idle_periods().request(callback_for(realm, slot), stated(timeout_ms)));
}

void cancel(WebRealm& realm, Slot slot) {
  struct Canceller {
    BrowserLoop& loop;
    void operator()(QueuedId id) const { loop.queues().cancel(id); }
    void operator()(Timers::Id id) const { loop.timers().clear(id); }
    void operator()(Frames::Id id) const { loop.frames().cancel_animation_frame(id); }
    void operator()(IdlePeriods::Id id) const { loop.idle_periods().cancel(id); }
  };
  std::visit(Canceller{realm.loop}, realm.waiting[slot]);
}

// Only idle periods hang on whether a change shows, and finding that out takes time.
bool invalidate(WebRealm& realm) {
  realm.loop.frames().invalidate();
  if (!realm.loop.idle_periods().was_ever_asked()) realm.loop.frames().note_change();
  return !realm.loop.frames().has_changes();
}

void note_change(WebRealm& realm) { realm.loop.frames().note_change(); }

bool may_read_argument(WebRealm& realm, js::Value callback) {
  v8::Local<v8::String> source;
  if (!callback.As<v8::Function>()->FunctionProtoToString(realm.context()).ToLocal(&source)) return true;
  const v8::String::Utf8Value bytes(realm.isolate(), source);
  const std::string_view text(*bytes, bytes.length());
  const std::string_view parameters = text.substr(std::min(text.find_first_of("(="), text.size()));
  return !parameters.starts_with("()") || text.contains("arguments") || text.contains("[native code]");
}

double frame_time(WebRealm& realm, js::Value callback) {
  const Timeline& timeline = realm.clock().timeline();
  if (timeline.is_open() && may_read_argument(realm, callback)) realm.note_fine_time();
  return to_ms(realm.clock().show(realm.loop.frames().timestamp()));
}

std::optional<double> idle_deadline(WebRealm& realm) {
  return realm.loop.idle_periods().deadline().transform([&](Moment end) { return to_ms(realm.clock().show(end)); });
}

Ports::Id add_port(WebRealm& realm) { return realm.loop.ports().add(); }
void start_port(WebRealm& realm, Ports::Id port) { realm.loop.ports().start(port); }

// Messages cannot be cancelled.
Callback delivery(WebRealm& realm, Slot slot) {
  remember(realm, slot, QueuedId{});
  return callback_for(realm, slot);
}
void send_to_port(WebRealm& realm, Slot slot, Ports::Id port) { realm.loop.ports().send(port, delivery(realm, slot)); }
void broadcast(WebRealm& realm, Slot slot, bool is_first) { realm.loop.broadcast(delivery(realm, slot), is_first); }

void queue_microtask(WebRealm& realm, v8::Local<v8::Function> job) {
  realm.tasks().count_microtask();
  realm.enqueue_microtask(job);
}

void checkpoint(WebRealm& realm) { realm.loop.perform_microtask_checkpoint(); }

}  // namespace

js::Binding loop_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"queueTask", native<queue_task>},
      {"queueAfter", native<queue_after>},
      {"setPriority", native<set_priority>},
      {"startTimer", native<start_timer>},
      {"requestAnimationFrame", native<request_animation_frame>},
      {"requestIdleCallback", native<request_idle_callback>},
      {"cancel", native<cancel>},
      {"invalidate", native<invalidate>},
      {"noteChange", native<note_change>},
      {"frameTime", native<frame_time>},
      {"idleDeadline", native<idle_deadline>},
      {"addPort", native<add_port>},
      {"startPort", native<start_port>},
      {"sendToPort", native<send_to_port>},
      {"broadcast", native<broadcast>},
      {"queueMicrotask", native<queue_microtask>},
      {"checkpoint", native<checkpoint>},
  });
  return natives;
}

}  // namespace loopsim::web
