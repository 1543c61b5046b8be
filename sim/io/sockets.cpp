#include "sim/io/sockets.h"

#include <utility>

namespace loopsim {

void Sockets::close(SocketId id, bool with_reset) {
  release(id, with_reset);
  watches_.erase(id);
}

void Sockets::watch(SocketId id, SourceId source, Readiness interest) {
  Watch& watch = watches_[id];
  watch.source = source;
  watch.wanted = interest;
  if (interest != watch.registered && !std::exchange(watch.changed, true)) changed_.push_back(id);
}

Readiness Sockets::found(SocketId id) const {
  const auto entry = watches_.find(id);
  return entry == watches_.end() ? 0 : among(entry->second.found, entry->second.wanted);
}

void Sockets::register_watches() {
  for (const SocketId id : std::exchange(changed_, {})) {
    Watch* watch = find_watch(id);
    if (watch == nullptr) continue;
    watch->changed = false;
    const Readiness before = std::exchange(watch->registered, watch->wanted);
    if (before != watch->registered) register_watch(id, before, *watch);
  }
}

Sockets::Watch* Sockets::find_watch(SocketId id) {
  const auto entry = watches_.find(id);
  return entry == watches_.end() ? nullptr : &entry->second;
}

}  // namespace loopsim
