// Timers since Node 11 (lib/internal/timers.js, and Environment::RunTimers in src/env.cc): a list for each whole
// number of milliseconds, and one libuv timer for them all.

#include <algorithm>

#include "sim/loop/node/timers.h"

namespace loopsim {
namespace {

class OneHandleTimers final : public Timers {
 public:
  explicit OneHandleTimers(LoopState& loop) : Timers(loop) {}

  const std::optional<Event>& due() override { return handle_due_; }

  // Only so that it is compiled in one piece with `enqueue`.
  [[gnu::flatten]] TimerId start(Delay delay, TimerKey key, TimerOptions options) override {
    return Timers::start(delay, key, options);
  }

  [[gnu::flatten]] TimerKey hand_over_next() override {
    finish_timer();
    return begin_next_timer() ? running_.key : no_key;
  }

 private:
  /// How far a pass over the due lists has got.
  struct Pass {
    TimerListId list;
    TimerId timer;  ///< The one that is running.
    bool has_taken_list = false;
    bool has_taken_timer = false;  ///< From that list.
    std::optional<Completion> end;
  };

  /// What must outlast a timer that clears itself.
  struct Running {
    TimerKey key = no_key;
    TaskId task = TaskId::none;
    std::optional<Reading> next_round;  ///< Set if it repeats.
  };

  [[gnu::flatten]] void enqueue(TimerId timer) override { insert(timer, read_clock()); }

  void insert(TimerId id, Reading start) {
    set_start(id, start);
    const Timer& timer = lists_.timers[id];
    const Millis delay = whole(timer.delay);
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
    const TimerListId list = lists_.shared_list(whole(timer.delay));
    if (timer.ref && list && !lists_.first_in(list)) lists_.close(list);
  }

  [[gnu::flatten]] void on_due() override {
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
    lists_.fetch_surroundings(lists_.first_in(next));
    const auto [due, task] = lists_.expiry_of(next);
    next_expiry_.emplace(due, task);
    handle_due_.emplace(merged_from_ ? loop_.timeline().within(due, due, std::max(due.at, soonest.at))
                                     : loop_.timeline().later_of(due, soonest),
                        task);
  }

  Completion run_due_lists() {
    pass_ = {};
    while (begin_next_timer()) {
      const Completion completion = call(pass_.timer);
      if (pass_.timer) finish_timer();
      if (completion == Completion::threw) return Completion::threw;
    }
    return pass_.end.value_or(Completion::returned);
  }

  // Every due timer of one list runs before the next list is looked at, whatever the deadlines.
  bool begin_next_timer() {
    while (!pass_.end && !pass_.timer) pass_.list ? take_timer(pass_.list) : take_list();
    return !pass_.end;
  }

  void take_list() {
    const bool is_first = !std::exchange(pass_.has_taken_list, true);
    if (!is_first && !drain_if_in_doubt(lists_.earliest())) return;
    const TimerListId list = lists_.earliest();
    if (!list || !is_in_this_pass(list, lists_.expiry_of(list))) {
      pass_.end = Completion::returned;
    } else if (is_first || drain_before(lists_.first_in(list))) {
      pass_.list = list;
      pass_.has_taken_timer = false;
    }
  }

  void take_timer(TimerListId list) {
    const TimerId timer = lists_.first_in(list);
    if (!timer) return leave_list();
    const bool is_first = !std::exchange(pass_.has_taken_timer, true);
    const Event due{lists_.timers[timer].start() + whole(lists_[list].delay), lists_.timers[timer].tag()};
    const std::uint64_t serial = lists_.draw_serial();
    if (!is_first && !drain_if_in_doubt(due.when)) return;
    if (!lists_.has(list)) return leave_list();
    if (!is_in_this_pass(list, due)) {
      lists_.postpone(list, due.when, serial);
      pass_.list = {};
    } else if ((is_first || drain_before(timer)) && lists_.timers.has(timer)) {
      // The timer is picked before that drain: a tick can still clear it, but refreshing it comes too late.
      begin_timer(timer);
    }
  }

  void leave_list() {
    if (lists_.has(pass_.list)) lists_.close(pass_.list);
    pass_.list = {};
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

  // Says whether the pass goes on.
  bool drain() {
    if (loop_.callbacks.drain() == Completion::threw) pass_.end = Completion::threw;
    return !pass_.end;
  }

  bool drain_before(TimerId next) {
    lists_.fetch_surroundings(next);
    return drain();
  }

  // Due or not, the last timer's ticks and microtasks come next. Only after them can a search tell if it matters.
  bool drain_if_in_doubt(Moment due) {
    if (!loop_.timeline().merges() || !loop_.timeline().is_in_doubt(due, now_)) return true;
    if (!time_before_early_drain_) time_before_early_drain_ = loop_.time.cached();
    return drain();
  }
  bool drain_if_in_doubt(TimerListId list) { return !list || drain_if_in_doubt(lists_[list].expiry); }

  void begin_timer(TimerId id) {
    time_before_early_drain_.reset();
    const Timer& timer = lists_.timers[id];
    lists_.unlink(id);
    pass_.timer = id;
    running_.key = timer.key;
    running_.task = timer.task;
    if (timer.repeats) running_.next_round = read_clock();
    fetch_upcoming();
    loop_.callbacks.begin({running_.task, TaskKind::timer});
  }

  void finish_timer() {
    loop_.callbacks.end({running_.task, TaskKind::timer});
    const TimerId id = std::exchange(pass_.timer, {});
    if (lists_.timers.has(id)) {
      if (running_.next_round) {
        insert(id, *running_.next_round);
      } else if (!lists_.timers[id].is_listed()) {
        release(id);
      }
    }
    running_.next_round.reset();
  }

  Pass pass_;
  Running running_;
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
