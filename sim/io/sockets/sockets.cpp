#include "sim/io/sockets/sockets.h"

#include <ranges>
#include <utility>

namespace loopsim {

void Sockets::close(SocketId id, bool with_reset) {
  release(id, with_reset);
  watches_.erase(id);
}

void Sockets::watch(SocketId id, SourceId source, Readiness interest) {
  Watch& watch = watches_[id];
  watch.poller = caller_;
  watch.source = source;
  watch.wanted = interest;
  if (interest != watch.registered && !std::exchange(watch.changed, true)) changed_[caller_].push_back(id);
}

Readiness Sockets::found(SocketId id) const {
  const auto entry = watches_.find(id);
  return entry == watches_.end() ? 0 : among(entry->second.found, entry->second.wanted);
}

bool Sockets::has_changed_watches() const {
  const auto found = changed_.find(caller_);
  return found != changed_.end() && !found->second.empty();
}

void Sockets::forget(const Backend& poller) {
  std::erase_if(watches_, [&](const auto& entry) { return entry.second.poller == &poller; });
  changed_.erase(&poller);
}

void Sockets::register_watches() {
  // A closed socket's id may have gone to a new one, so only its last place in the list counts.
  std::vector<std::pair<SocketId, Watch*>> latest_first;
  for (const SocketId id : std::exchange(changed_[caller_], {}) | std::views::reverse) {
    Watch* watch = find_watch(id);
    if (watch != nullptr && std::exchange(watch->changed, false)) latest_first.emplace_back(id, watch);
  }
  for (const auto& [id, watch] : latest_first | std::views::reverse) {
    const Readiness before = std::exchange(watch->registered, watch->wanted);
    if (before != watch->registered) register_watch(id, before, *watch);
  }
}

Sockets::Watch* Sockets::find_watch(SocketId id) {
  const auto entry = watches_.find(id);
  return entry == watches_.end() ? nullptr : &entry->second;
}

}  // namespace loopsim
