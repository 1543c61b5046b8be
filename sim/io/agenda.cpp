#include "sim/io/agenda.h"

#include <vector>

namespace loopsim {

Agenda::Id Agenda::add(const Event& event, Effect effect) {
  const Id id{event.when.at, ++added_};
  entries_.emplace_hint(entries_.end(), id, Entry{event, std::move(effect)});
  return id;
}

std::optional<Moment> Agenda::run_first(const std::optional<Event>& limit) {
  const auto first = decide_first(limit);
  if (first == entries_.end()) return std::nullopt;
  Entry entry = std::move(first->second);
  entries_.erase(first);
  entry.effect(entry.event.when);
  return entry.event.when;
}

Agenda::Entries::iterator Agenda::decide_first(const std::optional<Event>& limit) {
  if (empty()) return entries_.end();
  if (!timeline_.is_open()) {
    return limit && limit->when.at < entries_.begin()->first.first ? entries_.end() : entries_.begin();
  }
  auto candidates = events() | std::ranges::to<std::vector>();
  if (limit) candidates.push_back(*limit);
  return std::next(entries_.begin(), static_cast<std::ptrdiff_t>(timeline_.first_of(candidates)));
}

}  // namespace loopsim
