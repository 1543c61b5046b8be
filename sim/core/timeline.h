#pragma once

#include <algorithm>
#include <array>

#include "sim/core/choices.h"
#include "sim/core/costs.h"

namespace loopsim {

/// The one door through which a loop asks what comes first. Alone, it answers with the typical times. With a Chooser,
/// it may give any answer that the costs' ranges, the jitter and its earlier answers allow, and each question with more
/// than one such answer doubles the work of a search: ask only when the answer can change an order.
class Timeline {
 public:
  explicit Timeline(Chooser* chooser = nullptr) : chooser_(chooser) {}

  /// Whether an answer may differ from the typical one. If not, a loop may find the first of many by a heap.
  [[nodiscard]] bool is_open() const { return __builtin_expect(chooser_ != nullptr, false) && chooser_->is_open(); }

  /// Whether a loop should pass over a question whose answers all lead to the same callback next. It then goes on by
  /// the typical answer, with times wide enough to stand for the others too.
  [[nodiscard]] bool merges() const { return is_open() && chooser_->merges(); }

  /// Lets a search go on only once from a state that several schedules lead to.
  void note_state(SearchState state) const {
    if (merges()) chooser_->note_state(state);
  }

  /// The end of something that begins at `start`. It may be stalled on top of its cost.
  [[nodiscard]] Moment after(Moment start, const Cost& cost) const {
    const Instant at = start.at + cost.typical;
    return {at, is_open() ? chooser_->between(start, cost.least, cost.most, at) : 0};
  }

  /// Any time from one moment to another, which is known to be no earlier.
  [[nodiscard]] Moment within(Moment earliest, Moment latest, Instant typical) const {
    return {typical, is_open() ? chooser_->within(earliest, latest, typical) : 0};
  }

  [[nodiscard]] Moment later_of(Moment one, Moment other) const {
    const Instant at = std::max(one.at, other.at);
    return {at, is_open() ? chooser_->later_of(one, other, at) : 0};
  }

  /// What a clock of whole milliseconds shows at that moment.
  [[nodiscard]] Moment whole_ms(Moment moment) const {
    const Instant at = loopsim::whole_ms(moment.at);
    return {at, is_open() ? chooser_->whole_ms(moment, at) : 0};
  }

  /// Whether `one` could be no later than `other`. It decides nothing.
  [[nodiscard]] bool may_precede(Moment one, Moment other) const {
    return one.at <= other.at || (is_open() && chooser_->may_precede(one, other));
  }

  /// Whether `has_happened` could go either way. It decides nothing.
  [[nodiscard]] bool is_in_doubt(Moment event, Moment by) const {
    return is_open() && chooser_->may_precede(event, by) && chooser_->may_precede(by + Duration(1), event);
  }

  /// Decides which comes first; the earlier in the span wins a tie. The clock may not have got there yet, so whoever
  /// acts on the answer calls `Clock::catch_up` or `Clock::sleep_until`.
  [[nodiscard]] std::size_t first_of(std::span<const Event> events) const {
    const auto earliest = std::ranges::min_element(events, {}, [](const Event& event) { return event.when.at; });
    const auto typical = static_cast<std::size_t>(earliest - events.begin());
    return is_open() && events.size() > 1 ? chooser_->first_of(events, typical) : typical;
  }

  /// Decides whether the event has happened by that moment.
  [[nodiscard]] bool has_happened(const Event& event, Moment by) const {
    return is_open() ? first_of(std::array{event, Event{by}}) == 0 : event.when.at <= by.at;
  }

  /// Decides what time does not, such as which queue a browser serves. The first is the usual one.
  [[nodiscard]] std::size_t any_of(std::span<const Event> events) const {
    return is_open() && events.size() > 1 ? chooser_->any_of(events) : 0;
  }

  /// For the Clock, which alone asks about readings and the end of the run. It may be null, or no longer open.
  [[nodiscard]] Chooser* chooser() const { return chooser_; }

 private:
  Chooser* chooser_;
};

}  // namespace loopsim
