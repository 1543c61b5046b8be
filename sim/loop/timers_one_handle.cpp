// Timers since Node 11 (lib/internal/timers.js, and Environment::RunTimers in src/env.cc): a list for each whole
// number of milliseconds, and one libuv timer for them all.

#include <algorithm>

#include "sim/loop/timers.h"

namespace loopsim {
namespace {

using std::chrono::floor;

class OneHandleTimers final : public Timers {
 public:
  explicit OneHandleTimers(LoopState& loop) : Timers(loop) {}

  [[nodiscard]] std::optional<Millis> due() const override { return handle_due_; }

 private:
  void enqueue(TimerId timer) override { insert(timer, read_clock()); }

  void insert(TimerId id, Instant started) {
    Timer& timer = lists_.timers[id];
    const Millis delay = floor<Millis>(timer.delay);
    timer.started = started;
    TimerListId list = lists_.shared_list(delay);
    if (!list) {
      const Millis expiry = timer.start() + delay;
      list = lists_.open(delay, expiry);
      if (expiry < next_expiry_) {
        next_expiry_ = expiry;
        handle_due_ = loop_.time.cached() + delay;
      }
    }
    lists_.append(list, id);
  }

  // The handle stays armed, and an unref timer leaves its empty list behind.
  void after_clear(const Timer& timer) override {
    const TimerListId list = lists_.shared_list(floor<Millis>(timer.delay));
    if (timer.ref && list && !lists_.first_in(list)) lists_.close(list);
  }

  void on_due() override {
    handle_due_.reset();
    const Millis now = loop_.time.update();
    // A handled throw starts the pass again with no checkpoint, so the thrower's ticks wait for the next timer.
    while (run_due_lists(now) == Completion::threw) loop_.callbacks.handle_uncaught();
    if (const TimerListId next = lists_.earliest()) {
      next_expiry_ = lists_[next].expiry;
      handle_due_ = std::max(next_expiry_, loop_.time.cached() + Millis(1));
    }
    loop_.callbacks.checkpoint();
  }

  Completion run_due_lists(Millis now) {
    next_expiry_ = Millis::max();
    for (bool first = true;; first = false) {
      const TimerListId list = lists_.earliest();
      if (!list || lists_[list].expiry > now) return Completion::returned;
      if (!first && loop_.callbacks.drain() == Completion::threw) return Completion::threw;
      if (run_list(list, now) == Completion::threw) return Completion::threw;
    }
  }

  // Every due timer of one list runs before the next list is looked at, whatever the deadlines.
  Completion run_list(TimerListId list, Millis now) {
    for (bool first = true; const TimerId timer = lists_.first_in(list); first = false) {
      const Millis deadline = lists_.timers[timer].start() + floor<Millis>(lists_[list].delay);
      if (deadline > now) {
        lists_.postpone(list, deadline);
        return Completion::returned;
      }
      // The timer is picked before this drain: a tick can still clear it, but refreshing it comes too late.
      if (!first && loop_.callbacks.drain() == Completion::threw) return Completion::threw;
      if (lists_.timers.has(timer) && fire(timer) == Completion::threw) return Completion::threw;
    }
    if (lists_.has(list)) lists_.close(list);
    return Completion::returned;
  }

  Completion fire(TimerId timer) {
    lists_.unlink(timer);
    const bool repeats = lists_.timers[timer].repeats;
    const Instant round_start = repeats ? read_clock() : Instant{};
    const Completion completion = run(timer);
    if (!lists_.timers.has(timer)) return completion;
    if (repeats) {
      insert(timer, round_start);
    } else if (!lists_.timers[timer].list) {
      release(timer);
    }
    return completion;
  }

  std::optional<Millis> handle_due_;
  Millis next_expiry_ = Millis::max();
};

}  // namespace

std::unique_ptr<Timers> timers_on_one_handle(LoopState& loop) { return std::make_unique<OneHandleTimers>(loop); }

}  // namespace loopsim
