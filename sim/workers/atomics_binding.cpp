// V8's own Atomics.wait and notify use real time, so these replace them. The library has checked the arguments.
#include "sim/js/native.h"
#include "sim/threads/group.h"

namespace loopsim::js {
namespace {

using View = v8::Local<v8::ArrayBufferView>;

std::span<std::byte> cell_of(View view, double index) {
  const std::size_t length = view->IsTypedArray() ? view.As<v8::TypedArray>()->Length() : 0;
  const bool is_inside = index >= 0 && index < static_cast<double>(length);
  if (!is_inside) return {};
  const std::size_t size = view->ByteLength() / length;
  auto* first = static_cast<std::byte*>(view->Buffer()->Data()) + view->ByteOffset();
  return {first + (static_cast<std::size_t>(index) * size), size};
}

bool cell_holds(std::span<std::byte> cell, Value expected) {
  if (expected->IsBigInt()) {
    return std::atomic_ref(*reinterpret_cast<std::int64_t*>(cell.data())) == expected.As<v8::BigInt>()->Int64Value();
  }
  return std::atomic_ref(*reinterpret_cast<std::int32_t*>(cell.data())) == expected.As<v8::Int32>()->Value();
}

bool begin_operation(Realm& realm, Value view, Value index) {
  threads::Thread& thread = realm.thread;
  if (!thread.shares_memory() || realm.clock().is_real()) return false;
  constexpr std::uint64_t steps = 100;  // Towards the limit, so that an endless spin reaches it.
  realm.meter().count(steps);
  realm.clock().spend(realm.world().costs.atomic);
  thread.sync_memory();
  const bool is_plain = view->IsTypedArray() && index->IsNumber();
  const auto cell =
      is_plain ? cell_of(view.As<v8::ArrayBufferView>(), index.As<v8::Number>()->Value()) : std::span<std::byte>{};
  thread.group().shared_memory().note_atomic(cell);
  threads::RaceProbe* probe = thread.group().race_probe;
  if (probe != nullptr) probe->begin_atomic(thread.number(), cell);
  return probe != nullptr;
}

void end_operation(Realm& realm) { realm.thread.group().race_probe->end_atomic(realm.thread.number()); }

// Not a `native`, which would settle the meter where the run that is being repeated did not.
void touch_elements(const v8::FunctionCallbackInfo<v8::Value>& info) {
  threads::RaceProbe* probe = Realm::of(info.GetIsolate()).thread.group().race_probe;
  const View view = info[0].As<v8::ArrayBufferView>();
  const bool is_watched = !probe->has_given_up() && view->Buffer()->IsSharedArrayBuffer();
  info.GetReturnValue().Set(is_watched);
  if (!is_watched) return;
  const std::span all(static_cast<std::byte*>(view->Buffer()->Data()) + view->ByteOffset(), view->ByteLength());
  if (!info[1]->IsNumber()) return probe->touch(all, false);
  const double index = info[1].As<v8::Number>()->Value();
  if (view->IsTypedArray()) return probe->touch(cell_of(view, index), true);
  const bool is_inside = index >= 0 && index < static_cast<double>(all.size());
  if (!is_inside) return;
  const std::span rest = all.subspan(static_cast<std::size_t>(index));
  probe->touch(rest.first(std::min(rest.size(), sizeof(double))), false);
}

/// Without a port, the waiter is the whole loop.
bool begin_waiting(Realm& realm, View view, double index, Value expected, threads::PortId port) {
  const auto cell = cell_of(view, index);
  if (realm.thread.shares_memory()) realm.thread.sync();
  realm.thread.note_meeting();
  const auto lock = realm.thread.group().lock();
  if (realm.thread.shares_memory() && realm.clock().timeline().is_open()) {
    realm.thread.group().shared_memory().note_turn(realm.clock().now());
  }
  threads::RaceProbe* probe = realm.thread.shares_memory() ? realm.thread.group().race_probe : nullptr;
  if (probe != nullptr) probe->begin_atomic(realm.thread.number(), cell);
  const bool holds = !cell.empty() && cell_holds(cell, expected);
  if (probe != nullptr) end_operation(realm);
  if (!holds) return false;
  realm.thread.group().shared_memory().add_waiter(cell.data(), {&realm.thread, port});
  return true;
}

bool stop_waiting(Realm& realm, View view, double index, threads::PortId port) {
  if (port != 0) realm.thread.sync();
  const auto lock = realm.thread.group().lock();
  return realm.thread.group().shared_memory().remove_waiter(cell_of(view, index).data(), realm.thread, port);
}

std::string_view wait_at(Realm& realm, View view, double index, Value expected, double ms) {
  if (!begin_waiting(realm, view, index, expected, 0)) return "not-equal";
  const bool was_woken = realm.thread.block(ms < max_stated_ms ? std::optional(from_ms(ms)) : std::nullopt);
  realm.thread.meet();
  if (!was_woken && stop_waiting(realm, view, index, 0)) return "timed-out";
  if (!was_woken) realm.thread.block(Duration{});  // A real thread has notified it just now.
  return "ok";
}

std::size_t notify_at(Realm& realm, View view, double index, double most) {
  threads::Group& group = realm.thread.group();
  if (realm.thread.shares_memory()) realm.thread.sync();
  realm.thread.note_meeting();
  const auto lock = group.lock();
  const auto waiters = group.shared_memory().take_waiters(cell_of(view, index).data(), most);
  const Moment now = realm.clock().mark();
  for (const auto& [thread, port] : waiters) {
    if (port == 0) {
      thread->wake(now);
    } else {
      group.deliver({port, nullptr, {now}, &realm.thread});
    }
  }
  return waiters.size();
}

}  // namespace

Binding atomics_binding() {
  static constexpr auto natives = std::to_array<Native>({
      {"beginOperation", native<begin_operation>},
      {"endOperation", native<end_operation>},
      {"touch", touch_elements},
      {"wait", native<wait_at>},
      {"beginWaiting", native<begin_waiting>},
      {"stopWaiting", native<stop_waiting>},
      {"notify", native<notify_at>},
  });
  return natives;
}

}  // namespace loopsim::js
