#include "sim/loop/node/timers.h"

namespace loopsim {

std::unique_ptr<Timers> Timers::create(LoopState& loop) {
  return loop.profile.handle_per_timer_list ? timers_on_a_handle_per_list(loop) : timers_on_one_handle(loop);
}

TimerId Timers::start(Delay delay, Callback callback, TimerOptions options) {
  const TimerId timer = start(delay, no_key, options);
  if (timer.index() >= callbacks_.size()) callbacks_.resize(timer.index() + 1);
  callbacks_[timer.index()] = std::move(callback);
  return timer;
}

TimerId Timers::start(Delay delay, TimerKey key, TimerOptions options) {
  const TaskId task = loop_.callbacks.make_tag(TaskKind::timer).id;
  const TimerId timer = lists_.timers.add(
      {.task = task, .delay = delay, .address = options.address, .key = key, .repeats = options.repeats});
  ++ref_count_;
  loop_.clock.spend(loop_.costs.timer_start);
  enqueue(timer);
  if (!options.ref) set_ref(timer, false);
  return timer;
}

void Timers::refresh(TimerId timer) {
  if (!lists_.timers.has(timer)) return;
  loop_.clock.spend(loop_.costs.timer_start);
  enqueue(timer);
}

void Timers::clear(TimerId timer) {
  if (!lists_.timers.has(timer)) return;
  const Timer& leaving = lists_.timers[timer];
  const Cleared cleared{leaving.delay, lists_.list_of(leaving), leaving.ref};
  loop_.callbacks.trace(TraceEvent::Kind::cancelled, leaving.tag());
  release(timer);
  after_clear(cleared);
}

void Timers::set_ref(TimerId timer, bool ref) {
  if (!lists_.timers.has(timer) || std::exchange(lists_.timers[timer].ref, ref) == ref) return;
  loop_.callbacks.trace_ref(lists_.timers[timer].tag(), ref);
  if (ref) {
    ++ref_count_;
  } else {
    --ref_count_;
    after_unref(timer);
  }
}

Duration Timers::head_start() {
  const TimerId next = lists_.first_in(lists_.earliest());
  return next ? lists_.timers[next].started - lists_.timers[next].start().at : Duration{};
}

void Timers::run_phase() {
  loop_.callbacks.enter(Phase::timers);
  if (!due()) return;
  loop_.time.read();
  if (is_handle_due()) on_due();
  while (loop_.profile.timer_phase_repeats && is_handle_due()) on_due();
}

bool Timers::is_handle_due() {
  const std::optional<Event>& handle = due();
  const Moment now = loop_.time.cached();
  if (!handle) return false;
  if (!comes_next_anyway(*handle, now)) return has_come(*handle, now);
  if (handle->when.at > now.at) return false;
  allow_for_sleep(handle->when);
  return true;
}

bool Timers::has_come(const Event& due, Moment now) {
  if (!loop_.timeline().has_happened(due, now)) return false;
  loop_.clock.catch_up(due.when.at);
  return true;
}

bool Timers::comes_next_anyway(const Event& due, Moment now) {
  return loop_.timeline().merges() && loop_.timeline().is_in_doubt(due.when, now) && loop_.is_idle_until(due.when);
}

void Timers::allow_for_sleep(Moment due) {
  loop_.clock.sleep_until(loop_.timeline().after(due, {.most = loop_.most_oversleep()}));
}

Timers::Reading Timers::read_clock() {
  const Moment whole = loop_.time.read();
  return {whole, std::min(loop_.clock.now(), whole.at + Millis(1) - Duration(1))};
}

void Timers::set_start(TimerId timer, Reading start) {
  lists_.timers[timer].started = start.exact;
  lists_.timers[timer].start_point = start.whole.point;
  loop_.clock.expect(start.whole.at + whole(lists_.timers[timer].delay));
  if (loop_.callbacks.is_traced()) announce(lists_.timers[timer]);
}

void Timers::announce(const Timer& armed) {
  loop_.callbacks.announce(armed.tag(), {.due = armed.start().at + whole(armed.delay),
                                         .note = timer_label(armed.repeats, armed.delay.count())});
  if (!armed.ref) loop_.callbacks.trace(TraceEvent::Kind::unref, armed.tag());
}

void Timers::fetch_upcoming() {
  if (lists_.upcoming.empty()) return;
  keeper_->fetch_timers(lists_.upcoming);
  lists_.upcoming.clear();
}

Completion Timers::call(TimerId id) {
  if (const TimerKey key = lists_.timers[id].key; key != no_key) return keeper_->run_timers(key);
  // The callback may clear its own timer.
  Callback callback = std::move(callbacks_[id.index()]);
  const Completion completion = callback();
  if (lists_.timers.has(id)) callbacks_[id.index()] = std::move(callback);
  return completion;
}

void Timers::release(TimerId timer) {
  lists_.unlink(timer);
  if (lists_.timers[timer].ref) --ref_count_;
  if (lists_.timers[timer].key == no_key) callbacks_[timer.index()] = nullptr;
  lists_.timers.remove(timer);
}

}  // namespace loopsim
