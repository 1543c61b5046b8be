#include "sim/io/agenda.h"

#include <vector>

namespace loopsim {

Agenda::Id Agenda::add(const Event& event, Effect effect) {
  const Id id{event.when.at, ++added_};
  entries_.emplace_hint(entries_.end(), id, Entry{event, std::move(effect)});
  contenders_.add(event.when, added_, id);
  return id;
}

std::optional<Moment> Agenda::run_first(const std::optional<Event>& limit) {
  const auto first = decide_first(limit);
  if (first == entries_.end()) return std::nullopt;
  Entry entry = std::move(first->second);
  contenders_.remove(first->first);
  entries_.erase(first);
  entry.effect(entry.event.when);
  return entry.event.when;
}

Agenda::Entries::iterator Agenda::decide_first(const std::optional<Event>& limit) {
  if (empty()) return entries_.end();
  if (!timeline_.is_open()) {
    return limit && limit->when.at < entries_.begin()->first.first ? entries_.end() : entries_.begin();
  }
  const std::vector<Id> ids = contenders_.all();
  const auto event_of = [this](Id id) { return entries_.at(id).event; };
  auto candidates = ids | std::views::transform(event_of) | std::ranges::to<std::vector>();
  if (limit) candidates.push_back(*limit);
  const std::size_t first = timeline_.first_of(candidates);
  return first < ids.size() ? entries_.find(ids[first]) : entries_.end();
}

}  // namespace loopsim
