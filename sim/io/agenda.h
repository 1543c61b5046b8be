#pragma once

#include <functional>
#include <map>
#include <optional>
#include <ranges>

#include "sim/core/contenders.h"

namespace loopsim {

/// What is going to happen outside the loop in a virtual run: jobs ending, packets and clients arriving.
class Agenda {
 public:
  /// Gets the moment of its event, which the clock may have passed: count from that, never from now.
  using Effect = std::move_only_function<void(Moment)>;
  using Id = std::pair<Instant, std::uint64_t>;

  explicit Agenda(const Timeline& timeline) : timeline_(timeline) {}

  /// Any two entries may race. To keep two in order, add the second from the effect of the first.
  Id add(const Event& event, Effect effect);
  /// The id of an entry that has happened is harmless.
  void cancel(Id id) {
    entries_.erase(id);
    contenders_.remove(id);
  }

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  /// Earliest first, by their typical times.
  [[nodiscard]] auto events() const { return entries_ | std::views::values | std::views::transform(&Entry::event); }

  /// Makes the first entry happen and gives its moment, unless the limit comes before it.
  std::optional<Moment> run_first(const std::optional<Event>& limit);

 private:
  struct Entry {
    Event event;
    Effect effect;
  };
  using Entries = std::map<Id, Entry>;

  Entries::iterator decide_first(const std::optional<Event>& limit);

  const Timeline& timeline_;
  Entries entries_;
  Contenders<Id> contenders_{timeline_};
  std::uint64_t added_ = 0;
};

}  // namespace loopsim
