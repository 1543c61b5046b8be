#pragma once

#include <map>

#include "sim/loop/browser/page_state.h"

namespace loopsim::browser {

/// Rendering opportunities, which come only on request, and the animation frame callbacks that wait for them.
class Frames {
 public:
  /// A window's number, then a count: a parent's callbacks go before those of its iframes.
  using Id = std::pair<std::uint32_t, std::uint64_t>;

  explicit Frames(PageState state);

  Id request_animation_frame(std::uint32_t window, Callback callback);
  void cancel_animation_frame(Id id);
  /// The page has changed, and may have to be drawn again.
  void invalidate();
  /// That change is sure to show.
  void note_change() { has_changes_ = true; }
  [[nodiscard]] bool has_changes() const { return has_changes_; }

  /// Gives the frame the top rank, if there is anything to draw, and says whether there is.
  bool answer_input();
  /// Lets a frame that is waiting outrank the page's tasks, if the last one was long ago.
  void raise_if_starved();
  /// A frame that runs no callback is no task here. This counts it as drawn, at its tick if the loop was idle then,
  /// and says whether it drew a change.
  bool pass_silent_frame(bool was_idle);
  /// Makes a task after all of a frame that has changes to draw, for when something hangs on it.
  void schedule_for_changes();

  /// Runs the frame that the queues have handed out.
  void render(const std::function<void(Task&)>& run);

  [[nodiscard]] bool is_pending() const { return static_cast<bool>(queued_); }
  /// The tick of the pending frame, if it follows straight on from the last.
  [[nodiscard]] std::optional<Moment> next_beat() const { return is_on_beat_ ? tick_ : std::nullopt; }
  [[nodiscard]] std::optional<Moment> last_end() const { return last_end_; }
  /// The tick after the last frame, if that drew any change.
  [[nodiscard]] std::optional<Instant> tick_after_changes() const { return tick_after_changes_; }
  /// What the callbacks of the running frame are told.
  [[nodiscard]] Moment timestamp() const { return timestamp_; }

  [[nodiscard]] std::uint64_t drawn() const { return drawn_; }
  /// Ticks that passed while there was something to draw, up to then.
  [[nodiscard]] std::uint64_t dropped(Instant end) const;

 private:
  void schedule();
  void count_frame(Instant start);
  void draw_changes(Instant at);
  [[nodiscard]] std::int64_t tick_before(Instant time) const;
  [[nodiscard]] Instant time_of(std::int64_t tick) const { return origin_ + tick * period_; }

  PageState state_;
  Duration period_;
  Instant origin_;
  std::map<Id, Task> callbacks_;
  std::uint64_t requests_ = 0;
  QueuedId queued_;
  std::optional<Moment> tick_;  ///< Of the pending frame, or else of the last.
  std::optional<Moment> last_end_;
  bool is_on_beat_ = false;
  bool is_rendering_ = false;
  bool answers_input_ = false;
  bool has_changes_ = true;
  std::optional<Instant> tick_after_changes_;
  Moment timestamp_;
  std::optional<std::int64_t> wanted_tick_;
  std::uint64_t drawn_ = 0;
  std::uint64_t dropped_ = 0;
};

}  // namespace loopsim::browser
