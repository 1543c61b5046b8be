// Timers since Node 11 (lib/internal/timers.js, and Environment::RunTimers in src/env.cc): a list for each whole
// number of milliseconds, and one libuv timer for them all.

#include <algorithm>

#include "sim/loop/node/timers.h"

namespace loopsim {
namespace {

using std::chrono::floor;

class OneHandleTimers final : public Timers {
 public:
  explicit OneHandleTimers(LoopState& loop) : Timers(loop) {}

  const std::optional<Event>& due() override { return handle_due_; }

 private:
  void enqueue(TimerId timer) override { insert(timer, read_clock()); }

  void insert(TimerId id, Reading start) {
    set_start(id, start);
    const Timer& timer = lists_.timers[id];
    const Millis delay = floor<Millis>(timer.delay);
    if (lists_.join(delay, id)) return;
    const Event expiry{start.whole + delay, timer.tag()};
    lists_.append(lists_.open(delay, expiry.when), id);
    // A pass arms the handle when it ends.
    if (!is_in_pass_ && (!next_expiry_ || loop_.timeline().first_of(std::array{*next_expiry_, expiry}) == 1)) {
      handle_due_.emplace(expiry);
      next_expiry_.emplace(expiry);
    }
  }

  // The handle stays armed, and an unref timer leaves its empty list behind.
  void after_clear(const Cleared& timer) override {
    const TimerListId list = lists_.shared_list(floor<Millis>(timer.delay));
    if (timer.ref && list && !lists_.first_in(list)) lists_.close(list);
  }

  void on_due() override {
    handle_due_.reset();
    next_expiry_.reset();
    now_ = loop_.time.update();
    if (merged_from_) now_ = loop_.timeline().within(*std::exchange(merged_from_, {}), now_, now_.at);
    is_in_pass_ = true;
    // A handled throw starts the pass again with no checkpoint, so the thrower's ticks wait for the next timer.
    while (run_due_lists() == Completion::threw) loop_.callbacks.handle_uncaught();
    is_in_pass_ = false;
    arm_handle();
    loop_.callbacks.checkpoint();
  }

  void arm_handle() {
    const Moment soonest = std::exchange(time_before_early_drain_, {}).value_or(loop_.time.cached()) + Millis(1);
    const TimerListId next = lists_.earliest();
    if (!next) return;
    const auto [due, task] = next_expiry_.emplace(lists_.expiry_of(next));
    handle_due_.emplace(merged_from_ ? loop_.timeline().within(due, due, std::max(due.at, soonest.at))
                                     : loop_.timeline().later_of(due, soonest),
                        task);
  }

  Completion run_due_lists() {
    for (bool first = true;; first = false) {
      if (!first && drain_if_in_doubt(lists_.earliest()) == Completion::threw) return Completion::threw;
      const TimerListId list = lists_.earliest();
      if (!list || !is_in_this_pass(list, lists_.expiry_of(list))) return Completion::returned;
      if (!first && loop_.callbacks.drain() == Completion::threw) return Completion::threw;
      if (run_list(list) == Completion::threw) return Completion::threw;
    }
  }

  // Every due timer of one list runs before the next list is looked at, whatever the deadlines.
  Completion run_list(TimerListId list) {
    for (bool first = true; const TimerId timer = lists_.first_in(list); first = false) {
      const Event due{lists_.timers[timer].start() + floor<Millis>(lists_[list].delay), lists_.timers[timer].tag()};
      const std::uint64_t serial = lists_.draw_serial();
      if (!first && drain_if_in_doubt(due.when) == Completion::threw) return Completion::threw;
      if (!lists_.has(list)) break;
      if (!is_in_this_pass(list, due)) {
        lists_.postpone(list, due.when, serial);
        return Completion::returned;
      }
      // The timer is picked before this drain: a tick can still clear it, but refreshing it comes too late.
      if (!first && loop_.callbacks.drain() == Completion::threw) return Completion::threw;
      if (lists_.timers.has(timer) && fire(timer) == Completion::threw) return Completion::threw;
    }
    if (lists_.has(list)) lists_.close(list);
    return Completion::returned;
  }

  bool is_in_this_pass(TimerListId list, const Event& due) {
    merged_from_.reset();
    const bool merges = comes_next_anyway(due, now_) &&
                        (due.when.point == lists_[list].expiry.point || lists_.would_stay_earliest(list, due));
    if (!merges) return has_come(due, now_);
    const Moment earliest = loop_.timeline().later_of(now_, due.when);
    if (due.when.at > now_.at) {
      merged_from_ = earliest;
      return false;
    }
    allow_for_sleep(due.when);
    now_ = loop_.timeline().within(earliest, loop_.clock.mark(), now_.at);
    return true;
  }

  // Due or not, the last timer's ticks and microtasks come next. Only after them can a search tell if it matters.
  Completion drain_if_in_doubt(Moment due) {
    if (!loop_.timeline().merges() || !loop_.timeline().is_in_doubt(due, now_)) return Completion::returned;
    if (!time_before_early_drain_) time_before_early_drain_ = loop_.time.cached();
    return loop_.callbacks.drain();
  }
  Completion drain_if_in_doubt(TimerListId list) {
    return list ? drain_if_in_doubt(lists_[list].expiry) : Completion::returned;
  }

  Completion fire(TimerId timer) {
    time_before_early_drain_.reset();
    lists_.unlink(timer);
    const bool repeats = lists_.timers[timer].repeats;
    const Reading round_start = repeats ? read_clock() : Reading{};
    const Completion completion = run(timer);
    if (!lists_.timers.has(timer)) return completion;
    if (repeats) {
      insert(timer, round_start);
    } else if (!lists_.timers[timer].is_listed()) {
      release(timer);
    }
    return completion;
  }

  std::optional<Event> handle_due_;
  std::optional<Event> next_expiry_;
  bool is_in_pass_ = false;
  Moment now_;  // A pass reads the clock once.
  // Only a search sets these. The first is the earliest `now_` of a pass that also stands for the rest of the last one.
  std::optional<Moment> merged_from_;
  std::optional<Moment> time_before_early_drain_;
};

}  // namespace

std::unique_ptr<Timers> timers_on_one_handle(LoopState& loop) { return std::make_unique<OneHandleTimers>(loop); }

}  // namespace loopsim
