#include <utility>

#include "sim/io/sockets/virtual_sockets.h"

namespace loopsim {

void VirtualSockets::register_watch(SocketId id, Readiness /*before*/, const Watch& watch) {
  by_source_[{watch.poller, watch.source}] = id;
  wake(at(id));
}

void VirtualSockets::forget(const Backend& poller) {
  Sockets::forget(poller);
  std::erase_if(by_source_, [&](const auto& entry) { return entry.first.first == &poller; });
}

void VirtualSockets::wake(Socket& socket) {
  if (socket.outside_action) {
    if (std::exchange(socket.is_woken, true)) return;
    plan_outside(now(), [this, id = socket.id] {
      Socket* woken = find(id);
      if (woken == nullptr) return;
      woken->is_woken = false;
      // A copy, since it may close the socket.
      if (woken->state != State::connecting) std::function(woken->outside_action)();
    });
  } else if (const Watch* watch = find_watch(socket.id)) {
    if (among(readiness(socket), watch->registered) == 0) return;
    const bool is_callers_doing = watch->poller == caller_ && !outside_now_;
    is_callers_doing ? caller_->make_ready(watch->source) : watch->poller->wake(watch->source, now());
  }
}

bool VirtualSockets::is_stale(SourceId source) {
  const auto entry = by_source_.find({caller_, source});
  if (entry == by_source_.end()) return false;
  Watch* watch = find_watch(entry->second);
  if (watch == nullptr) {
    by_source_.erase(entry);
    return true;
  }
  watch->found = among(readiness(at(entry->second)), watch->registered);
  return watch->found == 0;
}

bool VirtualSockets::take_late_ack(SourceId source, Moment since) {
  constexpr Duration longest_delay = from_ms(12);  // Three ticks of a 250 Hz kernel.
  const auto entry = by_source_.find({caller_, source});
  Socket* socket = entry == by_source_.end() ? nullptr : find(entry->second);
  const std::optional<Moment> ended = socket == nullptr ? std::nullopt : std::exchange(socket->ended_first, {});
  return ended && socket->got_end && agenda_.timeline().may_precede(since, *ended + longest_delay);
}

void VirtualSockets::act_outside(Moment moment, const std::function<void()>& action) {
  const std::optional<Moment> before = std::exchange(outside_now_, moment);
  action();
  outside_now_ = before;
}

Agenda::Id VirtualSockets::plan_outside(Moment moment, std::function<void()> action) {
  return agenda_.add({moment}, [this, action = std::move(action)](Moment when) { act_outside(when, action); });
}

void VirtualSockets::watch_outside(SocketId id, std::function<void()> action) {
  Socket& socket = at(id);
  if (!std::exchange(socket.outside_action, std::move(action))) wake(socket);
}

}  // namespace loopsim
