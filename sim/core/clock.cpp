#include "sim/core/clock.h"

#include <utility>
#include "sim/core/interrupt.h"

namespace loopsim {

Clock::Clock(std::optional<Instant> until, Chooser* chooser, IoMode mode)
    : until_(until.value_or(end_of_time)), timeline_(chooser) {
  time_matters = until.has_value();
  if (mode == IoMode::real) origin_ = std::chrono::steady_clock::now();
}

Instant Clock::real_now() const { return std::chrono::steady_clock::now() - *origin_; }

Clock Clock::branch(std::uint32_t loop) {
  time_matters = true;
  mark();
  Clock other = *this;
  other.loop_ = loop;
  other.effort_ = 0;
  return other;
}

void Clock::block(Duration duration) {
  if (is_real()) interrupt::sleep_for(std::min(duration, until_ - now()));
  advance(duration);
}

void Clock::sleep_until(Moment moment) {
  last_mark_ = timeline_.later_of(mark(), moment);
  time_matters = time_matters || (last_mark_.at > now_ && !margins_.note_sleep(now_, last_mark_.at));
  move_to(last_mark_.at);
  has_just_woken_ = true;
}

bool Clock::may_have_raced(const World& world) const {
  // Rounding, a browser's leeway for timers, and its parser's budget.
  constexpr Duration slack = from_ms(20);
  const Duration oversleep =
      ((world.costs.wake_up + Cost::exactly(from_ms(1))) * static_cast<double>(margins_.sleeps())).most;
  return time_matters || !margins_.are_over(slack + world.jitter + could_save_ + could_lose_ + oversleep, now_);
}

void Clock::jump_to(Instant time) {
  // The chooser already holds this time to be past, so to it the jump takes no time.
  could_save_ += time - now_;
  could_lose_ -= time - now_;
  move_to(time);
}

Moment Clock::mark_point() {
  wait_ = {};
  const Duration typical = now_ - last_mark_.at;
  const Cost spent{typical - std::exchange(could_save_, {}), typical, typical + std::exchange(could_lose_, {})};
  // A stall can come anywhere, but one straight after a sleep is part of the sleep.
  if (!has_just_woken_ || typical > Duration{}) last_mark_ = timeline_.after(last_mark_, spent);
  has_just_woken_ &= typical == Duration{};
  return last_mark_;
}

void Clock::follow_wait(Duration resolution) {
  constexpr int readings_of_a_wait = 12;
  constexpr Duration short_round = from_ms(0.1);
  constexpr int uneven = 4;
  const Duration round = now_ - wait_.last;
  const bool is_broken = wait_.readings > 1 && round > std::max(short_round, uneven * wait_.last_round);
  if (wait_.readings == 0 || is_broken) wait_ = {.start = now_, .could_save = could_save_, .could_lose = could_lose_};
  wait_.last = now_;
  wait_.last_round = round;
  if (++wait_.readings < readings_of_a_wait) return;
  could_save_ = wait_.could_save + std::min(resolution + round, now_ - wait_.start);
  could_lose_ = wait_.could_lose + round;
}

// A loop that waits for the clock in a way that its text does not show.
bool Clock::repeats_reading() {
  constexpr int repeats_of_a_wait = 12;
  const Duration gap = now_ - std::exchange(series_.last, now_);
  const bool is_even = series_.mark == last_mark_.point && std::ranges::contains(series_.gaps, gap);
  if (!is_even) series_.gaps = {gap, series_.gaps[0]};
  series_.repeats = is_even ? std::min(series_.repeats + 1, repeats_of_a_wait) : 0;
  return series_.repeats == repeats_of_a_wait;
}

Instant Clock::show_varied(Look look) {
  Chooser& chooser = *timeline_.chooser();
  if (look == Look::idle_round || look == Look::working_round) series_.repeats = 0;
  if ((look == Look::reading || look == Look::stamp) && repeats_reading()) {
    chooser.note_look(std::exchange(look, Look::working_round));
  }
  if (look == Look::idle_round || look == Look::working_round || !chooser.is_open()) {
    chooser.note_look(look);
    return shown_ = std::max(shown_, now_ + skew_);
  }
  if (chooser.pins_sights()) mark();
  series_.mark = last_mark_.point;
  shown_ = chooser.show({look, now_, earliest(), latest(), shown_});
  skew_ = shown_ - now_;
  return shown_;
}

Instant Clock::show(Moment moment) {
  time_matters = true;
  if (!timeline_.is_open()) return moment.at + skew_;
  return timeline_.chooser()->show({Look::moment, moment.at, moment, moment, {}});
}

Duration Clock::stray_of_span() {
  time_matters = true;
  if (!timeline_.is_open()) return {};
  return timeline_.chooser()->show({Look::span, now_, earliest(), latest(), {}}) - now_;
}

void Clock::pass_end(Instant time) {
  now_ = std::max(time, now_);
  Chooser* chooser = until_ != end_of_time && timeline_.is_open() ? timeline_.chooser() : nullptr;
  if (chooser != nullptr && (chooser->earliest(earliest()) <= until_ || chooser->may_precede(earliest(), {until_}))) {
    is_past_end_ = is_past_end_ || chooser->goes_past(until_);
    if (is_past_end_) return;
  }
  now_ = until_;
  end_run();
}

void Clock::decide_end() {
  if (until_ == end_of_time) return;
  Chooser& chooser = *timeline_.chooser();
  if (!is_past_end_ && chooser.latest(latest()) <= until_) return;
  if (chooser.is_cut(until_, mark())) end_run();
}

void Clock::end_run() const {
  throw until_ == end_of_time ? Halt::limit("the virtual clock passed 100 years; end the run sooner with --until")
                              : Halt::until();
}

}  // namespace loopsim
