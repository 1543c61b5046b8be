#include "sim/loop/browser/timers.h"

#include <algorithm>

namespace loopsim::browser {
namespace {

using namespace std::chrono_literals;

// DOMTimer in Chromium's third_party/blink/renderer/core/scheduler.
constexpr int deepest_unclamped = 6;
constexpr Duration clamped_timeout = 4ms;
constexpr Duration shortest_with_leeway = 32ms;

// A hidden page: https://developer.chrome.com/blog/timer-throttling-in-chrome-88
constexpr Cost first_wake_up{10ms, 1010ms, 1010ms};
constexpr Duration wake_up_length = 3ms;
constexpr Duration grace_period = 5min;
constexpr int shallowest_chain = 5;

}  // namespace

Timers::Id Timers::start(Duration timeout, Callback callback, bool repeats) {
  state_.clock.spend(state_.world.costs.timer_start);
  Task task = state_.tasks.make(TaskKind::timer, std::move(callback));
  const Id id = timers_.add({.callback = std::make_shared<Callback>(std::move(task.callback)),
                             .tag = task.tag,
                             .timeout = timeout,
                             .repeats = repeats,
                             .nesting_level = running_level_});
  arm(id, state_.clock.mark());
  return id;
}

void Timers::clear(Id id) {
  if (timers_.has(id)) state_.queues.cancel(timers_.take(id).queued);
}

QueuedId Timers::post(QueuedTask task) {
  if (task.delay <= Duration{}) return state_.queues.post(std::move(task));
  const Moment due = state_.clock.mark() + task.delay;
  return state_.queues.post_delayed(std::move(task), throttled(due, 0), due + timer_leeway);
}

void Timers::arm(Id id, Moment start) {
  Timer& timer = timers_[id];
  const bool is_clamped = ++timer.nesting_level > deepest_unclamped && timer.timeout < clamped_timeout;
  if (is_clamped) timer.timeout = clamped_timeout;
  timer.due = start + timer.timeout;
  if (state_.tasks.is_traced()) {
    const std::string label = timer_label(timer.repeats, to_ms(timer.timeout));
    state_.tasks.announce(timer.tag, {.due = timer.due.at, .note = is_clamped ? label + " (clamped)" : label});
  }
  QueuedTask task{.task = {timer.tag, [this, id] { return fire(id); }}, .delay = timer.timeout};
  const Moment latest = timer.timeout < shortest_with_leeway ? timer.due : timer.due + timer_leeway;
  timer.queued = timer.timeout == Duration{}
                     ? state_.queues.post(std::move(task))
                     : state_.queues.post_delayed(std::move(task), throttled(timer.due, timer.nesting_level), latest);
}

// Chrome arms an interval's next round before it runs this one.
Completion Timers::fire(Id id) {
  const Timer& timer = timers_[id];
  const std::shared_ptr<Callback> callback = timer.callback;
  running_level_ = timer.nesting_level;
  if (timer.repeats) {
    arm(id, last_beat(timer));
  } else {
    timers_.take(id);
  }
  return (*callback)();
}

// An interval keeps to multiples of its period, and drops those that it has missed.
Moment Timers::last_beat(const Timer& timer) {
  if (timer.timeout == Duration{}) return state_.clock.mark();
  const Duration late = std::max(state_.clock.now() - timer.due.at, Duration{});
  Moment beat = timer.due;
  if (!state_.timeline().is_open() || state_.world.hidden) return beat + (late - late % timer.timeout);
  while (state_.clock.has_reached({beat + timer.timeout, timer.tag})) beat = beat + timer.timeout;
  return beat;
}

// A hidden page wakes once a second, and after a while only once a minute for chains of timers.
Moment Timers::throttled(Moment due, int nesting_level) {
  if (!state_.world.hidden) return due;
  state_.clock.time_matters = true;
  if (!first_wake_up_) first_wake_up_ = state_.timeline().after({}, first_wake_up);
  const Duration period = nesting_level >= shallowest_chain && due.at > grace_period ? Duration(1min) : Duration(1s);
  Moment wake_up = *first_wake_up_ + std::max((due.at - first_wake_up.most) / period - 1, std::int64_t{0}) * period;
  while (!state_.timeline().has_happened({due}, wake_up + wake_up_length)) wake_up = wake_up + period;
  return state_.timeline().later_of(due, wake_up);
}

}  // namespace loopsim::browser
