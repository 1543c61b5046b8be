#include "sim/loop/timers.h"

namespace loopsim {

std::unique_ptr<Timers> Timers::create(LoopState& loop) {
  return loop.profile.handle_per_timer_list ? timers_on_a_handle_per_list(loop) : timers_on_one_handle(loop);
}

TimerId Timers::start(Delay delay, Callback callback, TimerOptions options) {
  const TimerId timer = lists_.timers.add({.task = loop_.callbacks.schedule(TaskKind::timer, std::move(callback)),
                                           .delay = delay,
                                           .repeats = options.repeats});
  ++ref_count_;
  refresh(timer);
  set_ref(timer, options.ref);
  return timer;
}

void Timers::refresh(TimerId timer) {
  if (!lists_.timers.has(timer)) return;
  loop_.clock.spend(loop_.costs.timer_start);
  enqueue(timer);
}

void Timers::clear(TimerId timer) {
  if (!lists_.timers.has(timer)) return;
  const Timer cleared = release(timer);
  loop_.callbacks.trace(TraceEvent::Kind::cancelled, cleared.task.tag);
  after_clear(cleared);
}

void Timers::set_ref(TimerId timer, bool ref) {
  if (!lists_.timers.has(timer) || std::exchange(lists_.timers[timer].ref, ref) == ref) return;
  if (ref) {
    ++ref_count_;
  } else {
    --ref_count_;
    after_unref(timer);
  }
}

Duration Timers::head_start() const {
  const TimerId next = lists_.first_in(lists_.earliest());
  return next ? lists_.timers[next].started % Millis(1) : Duration{};
}

void Timers::run_phase() {
  loop_.callbacks.enter(Phase::timers);
  if (!due()) return;
  const auto is_due = [this] { return due().value_or(Millis::max()) <= loop_.time.cached(); };
  loop_.time.read();
  if (is_due()) on_due();
  while (loop_.profile.timer_phase_repeats && is_due()) on_due();
}

Instant Timers::read_clock() {
  loop_.time.read();
  return loop_.clock.now();
}

Completion Timers::run(TimerId timer) {
  // The callback may clear its own timer.
  Task task{lists_.timers[timer].task.tag, std::move(lists_.timers[timer].task.callback)};
  const Completion completion = loop_.callbacks.run(task);
  if (lists_.timers.has(timer)) lists_.timers[timer].task = std::move(task);
  return completion;
}

Timer Timers::release(TimerId timer) {
  const TimerListId list = lists_.timers[timer].list;
  lists_.unlink(timer);
  Timer released = lists_.timers.take(timer);
  released.list = list;
  if (released.ref) --ref_count_;
  return released;
}

}  // namespace loopsim
