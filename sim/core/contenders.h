#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "sim/core/timeline.h"

namespace loopsim {

/// Keeps track, in a search, of which entries of a queue could be its first, so that a question does not grow with all
/// that waits. It leaves out those that are too far off, and those that are sure to follow another.
template <class Item>
class Contenders {
 public:
  /// The typical time, and a serial number by which the earlier entry wins a tie.
  using Place = std::pair<Instant, std::uint64_t>;

  explicit Contenders(const Timeline& timeline) : timeline_(timeline) {}

  void add(Moment when, std::uint64_t serial, Item item) {
    if (timeline_.is_open()) insert(when, serial, item);
  }
  /// The place of an entry that has gone is harmless.
  void remove(Place place) {
    if (timeline_.is_open()) erase(place);
  }

  // The rest are only for an open timeline.

  /// Those that could be first and no later than that moment, by place. It may give a few more.
  [[nodiscard]] std::vector<Item> by(Moment moment) const {
    const Instant last = horizon_of(moment);
    std::vector<Item> items;
    for (auto place = leaders_.begin(); place != leaders_.end() && place->first <= last; ++place) {
      items.push_back(entries_.at(*place).item);
    }
    return items;
  }
  /// Those that could be first, by place.
  [[nodiscard]] std::vector<Item> all() const { return by(entries_.begin()->second.when); }

  /// No entry with a later typical time can have come by that moment.
  [[nodiscard]] Instant horizon_of(Moment moment) const {
    return std::max(moment.at, timeline_.chooser()->latest(moment)) + most_early_;
  }
  /// Makes that hold as well for another moment of the entry whose typical time is `at`.
  void allow_for(Instant at, Moment moment) {
    most_early_ = std::max(most_early_, at - std::min(moment.at, timeline_.chooser()->earliest(moment)));
  }

 private:
  struct Entry {
    Moment when;
    Item item;
    std::vector<Place> followers;
  };
  using Entries = std::map<Place, Entry>;

  [[gnu::noinline]] void insert(Moment when, std::uint64_t serial, Item item) {
    allow_for(when.at, when);
    line_up(entries_.try_emplace({when.at, serial}, when, item).first);
  }

  [[gnu::noinline]] void erase(Place place) {
    const auto gone = entries_.extract(place);
    if (!gone) return;
    leaders_.erase(place);
    for (const Place& follower : gone.mapped().followers) {
      if (const auto entry = entries_.find(follower); entry != entries_.end()) line_up(entry);
    }
  }

  // Two lines of entries that each keep their order are often mixed, so more than one neighbour is tried.
  void line_up(Entries::iterator entry) {
    constexpr std::size_t few = 8;
    constexpr int neighbours = 3;
    auto ahead = entry;
    for (int tried = 0; entries_.size() > few && tried < neighbours && ahead != entries_.begin(); ++tried) {
      --ahead;
      const Duration to_win_a_tie(ahead->first.second < entry->first.second ? 1 : 0);
      if (!timeline_.may_precede(entry->second.when + to_win_a_tie, ahead->second.when)) {
        return ahead->second.followers.push_back(entry->first);
      }
    }
    leaders_.insert(entry->first);
  }

  const Timeline& timeline_;
  Entries entries_;
  std::set<Place> leaders_;  ///< The entries that follow no other.
  Duration most_early_{};    ///< Than its typical time, of any entry so far.
};

}  // namespace loopsim
