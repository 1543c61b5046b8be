// Timers in Node 10 (lib/timers.js, src/timer_wrap.cc): a list for each delay, fractions included, and a libuv timer
// for each list. A timer that was ever unref'd leaves its list for a handle of its own.

#include <algorithm>

#include "sim/loop/node/timers.h"

namespace loopsim {
namespace {

using std::chrono::floor;

class HandlePerListTimers final : public Timers {
 public:
  explicit HandlePerListTimers(LoopState& loop) : Timers(loop) {}

  const std::optional<Event>& due() override {
    const TimerListId list = lists_.earliest();
    return due_ = list ? std::optional(lists_.expiry_of(list)) : std::nullopt;
  }

  // Node 10 does not check that the timer is still in its list, so it can close the one that is running.
  void clear_ended(Delay delay) override { after_clear({.delay = delay}); }

 private:
  [[nodiscard]] bool is_own_handle(TimerListId list) const { return list && !lists_[list].shared; }
  [[nodiscard]] bool has_own_handle(const Timer& timer) const { return is_own_handle(lists_.list_of(timer)); }
  [[nodiscard]] Moment after(Delay delay) const { return loop_.time.cached() + floor<Millis>(delay); }

  void enqueue(TimerId id) override {
    const Timer& timer = lists_.timers[id];
    if (has_own_handle(timer)) {
      lists_.postpone(lists_.list_of(timer), after(timer.delay));
    } else {
      insert(id, read_clock());
    }
  }

  void insert(TimerId id, Reading start) {
    set_start(id, start);
    const Timer& timer = lists_.timers[id];
    if (!lists_.join(timer.delay, id)) lists_.append(lists_.open(timer.delay, after(timer.delay)), id);
  }

  void after_unref(TimerId id) override {
    const Timer& timer = lists_.timers[id];
    if (has_own_handle(timer) || (!timer.is_listed() && !timer.repeats)) return;
    const Moment due = loop_.timeline().later_of(timer.start() + floor<Millis>(timer.delay), loop_.time.read());
    lists_.append(lists_.open(timer.delay, due, false), id);
    const TimerListId old_list = lists_.shared_list(timer.delay);
    if (!old_list || lists_.first_in(old_list)) return;
    lists_.close(old_list);
    if (old_list == retried_list_) retried_list_ = {};  // The timer has taken over the list's handle.
  }

  void after_clear(const Cleared& timer) override {
    const TimerListId list = is_own_handle(timer.list) ? timer.list : lists_.shared_list(timer.delay);
    if (list && !lists_.first_in(list)) close_handle(list);
  }

  void close_handle(TimerListId list) {
    lists_.close(list);
    loop_.closing.emplace_back();
  }

  void on_due() override {
    const TimerListId list = lists_.earliest();
    if (lists_[list].shared) {
      // A throw, even in the checkpoint, starts the list again, with a new reading of the clock.
      retried_list_ = list;
      while (run_list(list) == Completion::threw || loop_.callbacks.drain() == Completion::threw) {
        loop_.callbacks.handle_uncaught();
        if (!retried_list_) return;
      }
    } else if (run_own_handle(list) == Completion::threw || loop_.callbacks.drain() == Completion::threw) {
      loop_.callbacks.handle_uncaught();
    }
  }

  Completion run_list(TimerListId list) {
    const Moment now = loop_.time.read();
    while (const TimerId id = lists_.first_in(list)) {
      const Timer& timer = lists_.timers[id];
      const Event due{timer.start() + std::chrono::ceil<Millis>(timer.delay), timer.tag()};
      if (!has_come(due, now)) {
        // With a fraction left, libuv comes straight back until it has passed.
        loop_.clock.spend(loop_.costs.callback);
        const bool has_passed = has_come(due, loop_.time.read());
        lists_.postpone(list, has_passed ? after(Delay(1)) : timer.start() + floor<Millis>(timer.delay));
        return Completion::returned;
      }
      if (fire(id) == Completion::threw) return Completion::threw;
    }
    if (lists_.has(list)) close_handle(list);
    return Completion::returned;
  }

  Completion run(TimerId id) {
    fetch_upcoming();
    return loop_.callbacks.run(lists_.timers[id].tag(), [&] { return call(id); });
  }

  // An interval that throws is not set again.
  Completion fire(TimerId id) {
    lists_.unlink(id);
    const Reading round_start = lists_.timers[id].repeats ? read_clock() : Reading{};
    const Completion completion = run(id);
    if (!lists_.timers.has(id)) return completion;
    const Timer& timer = lists_.timers[id];
    if (!timer.repeats || completion == Completion::threw) {
      if (!timer.is_listed()) release(id);
    } else if (has_own_handle(timer)) {
      enqueue(id);
    } else {
      // An overrun round is put off by a millisecond, so that it cannot starve the loop.
      const Reading now = read_clock();
      const Duration back = Millis(1) - floor<Millis>(timer.delay);
      insert(id, {loop_.timeline().later_of(round_start.whole, now.whole + back),
                  std::max(round_start.exact, now.exact + back)});
    }
    return completion;
  }

  Completion run_own_handle(TimerListId list) {
    loop_.time.read();
    const TimerId id = lists_.first_in(list);
    const Completion completion = run(id);
    if (!lists_.timers.has(id)) return completion;
    if (lists_.timers[id].repeats && completion == Completion::returned) {
      enqueue(id);
    } else {
      release(id);
      close_handle(list);
    }
    return completion;
  }

  std::optional<Event> due_;
  TimerListId retried_list_;
};

}  // namespace

std::unique_ptr<Timers> timers_on_a_handle_per_list(LoopState& loop) {
  return std::make_unique<HandlePerListTimers>(loop);
}

}  // namespace loopsim
