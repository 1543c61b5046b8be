#include "sim/js/native.h"
#include "sim/node/node_realm.h"

namespace loopsim::node {
namespace {

using js::Hook;
using js::hot_native;
using js::native;
using Slot = std::uint32_t;

void remember(auto& ids, Slot slot, auto id) {
  while (slot >= ids.size()) ids.emplace_back();
  ids[slot] = id;
}

void start_timer(NodeRealm& realm, TimerKey slot, double ms, bool repeats, bool ref, js::Value timeout) {
  remember(realm.timers, slot, realm.loop.timers().start(Delay(ms), slot, {repeats, ref, js::address_hint(timeout)}));
}
TimerKey next_timer(NodeRealm& realm) { return realm.loop.timers().hand_over_next(); }
void refresh_timer(NodeRealm& realm, Slot slot) { realm.loop.timers().refresh(realm.timers[slot]); }
void clear_timer(NodeRealm& realm, Slot slot) { realm.loop.timers().clear(realm.timers[slot]); }
void clear_ended_timer(NodeRealm& realm, double ms) { realm.loop.timers().clear_ended(Delay(ms)); }
void ref_timer(NodeRealm& realm, Slot slot, bool ref) { realm.loop.timers().set_ref(realm.timers[slot], ref); }
double timer_start(NodeRealm& realm, Slot slot) { return to_ms(realm.loop.timers().start_of(realm.timers[slot])); }
std::size_t timer_refs(NodeRealm& realm) { return realm.loop.timers().ref_count(); }

void add_immediate(NodeRealm& realm, Slot slot) {
  remember(realm.immediates, slot, realm.loop.immediates().add(realm.callback_for(Hook::runImmediate, slot)));
}
void clear_immediate(NodeRealm& realm, Slot slot) { realm.loop.immediates().clear(realm.immediates[slot]); }
void ref_immediate(NodeRealm& realm, Slot slot, bool ref) {
  realm.loop.immediates().set_ref(realm.immediates[slot], ref);
}
std::size_t immediate_refs(NodeRealm& realm) { return realm.loop.immediates().ref_count(); }

void next_tick(NodeRealm& realm, Slot slot) {
  realm.loop.callbacks().next_tick(realm.callback_for(Hook::runCallback, slot));
}

void after_checkpoint(NodeRealm& realm, Slot slot) {
  Callbacks& callbacks = realm.loop.callbacks();
  callbacks.continue_after_checkpoint(callbacks.schedule(TaskKind::io, realm.callback_for(Hook::runCallback, slot)));
}

void spend(NodeRealm& realm, const std::string& cost) {
  for (const NamedCost& named : named_costs()) {
    if (named.name == cost) realm.clock().spend(realm.world().costs.*named.member);
  }
}

std::vector<double> mark(NodeRealm& realm) {
  const Moment now = realm.clock().mark();
  return {to_ms(now.at), static_cast<double>(now.point)};
}

bool has_passed(NodeRealm& realm, double at_ms, PointId point, double ms) {
  return realm.clock().has_reached({Moment{from_ms(at_ms + ms), point}});
}

void queue_microtask(NodeRealm& realm, v8::Local<v8::Function> job) {
  realm.loop.callbacks().count_microtask();
  realm.enqueue_microtask(job);
}

void defer(NodeRealm& realm, Slot slot) { realm.loop.defer(realm.callback_for(Hook::runCallback, slot)); }
void close_handle(NodeRealm& realm, Slot slot) { realm.loop.close(realm.callback_for(Hook::runCallback, slot)); }

/// As for a descriptor that is ready already.
void on_next_poll(NodeRealm& realm, Slot slot) {
  struct Wait {
    SourceId source;
    Task task;
  };
  NodeLoop& loop = realm.loop;
  const auto wait =
      std::make_shared<Wait>(0, loop.callbacks().schedule(TaskKind::io, realm.callback_for(Hook::runCallback, slot)));
  wait->source = loop.watch([&loop, wait] {
    loop.unwatch(wait->source);
    loop.callbacks().run_with_checkpoint(std::move(wait->task));
  });
  loop.keep_alive(wait->source, true);
  loop.backend().make_ready(wait->source);
}

void queue_work(NodeRealm& realm, Slot slot, js::Value ms) {
  Job job = ms->IsNumber() ? Job{JobKind::compute, Cost::exactly(from_ms(js::from_js<double>(realm.isolate(), ms)))}
                           : Job{JobKind::file, realm.world().costs.file_operation, [] {}};
  realm.loop.queue_work(std::move(job), realm.callback_for(Hook::runCallback, slot));
}

void note_continuation(NodeRealm& realm) { realm.loop.pool_history().note_continuation(); }
void note_change(NodeRealm& realm) { realm.loop.pool_history().note_change(); }

void resize_pool(NodeRealm& realm, int threads, bool set_by_program) {
  if (set_by_program || !realm.world().pool_size) realm.backend->resize_pool(threads);
}

}  // namespace

js::Binding loop_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"startTimer", hot_native<start_timer>},
      {"nextTimer", hot_native<next_timer>},
      {"refreshTimer", native<refresh_timer>},
      {"clearTimer", hot_native<clear_timer>},
      {"clearEndedTimer", native<clear_ended_timer>},
      {"refTimer", native<ref_timer>},
      {"timerStart", native<timer_start>},
      {"timerRefs", native<timer_refs>},
      {"addImmediate", native<add_immediate>},
      {"clearImmediate", native<clear_immediate>},
      {"refImmediate", native<ref_immediate>},
      {"immediateRefs", native<immediate_refs>},
      {"nextTick", native<next_tick>},
      {"afterCheckpoint", native<after_checkpoint>},
      {"spend", native<spend>},
      {"mark", native<mark>},
      {"hasPassed", native<has_passed>},
      {"queueMicrotask", native<queue_microtask>},
      {"defer", native<defer>},
      {"onNextPoll", native<on_next_poll>},
      {"close", native<close_handle>},
      {"queueWork", native<queue_work>},
      {"noteContinuation", native<note_continuation>},
      {"noteChange", native<note_change>},
      {"resizePool", native<resize_pool>},
  });
  return natives;
}

}  // namespace loopsim::node
