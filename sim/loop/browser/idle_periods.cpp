#include "sim/loop/browser/idle_periods.h"

namespace loopsim::browser {
namespace {

constexpr Duration longest_period = std::chrono::milliseconds(50);
constexpr Duration shortest_period = std::chrono::milliseconds(1);
constexpr double unsettled_ticks = 2;

}  // namespace

IdlePeriods::Id IdlePeriods::request(Callback callback, Duration timeout) {
  const Id id = ++last_request_;
  Request request{state_.tasks.schedule(TaskKind::idle, std::move(callback))};
  if (timeout > Duration{}) {
    const auto time_out = [this, id] {
      running_deadline_.reset();
      return requests_.extract(id).mapped().task.callback();
    };
    request.timeout =
        timers_.post({.task = {request.task.tag, time_out}, .source = TaskSource::idle, .delay = timeout});
  }
  requests_.emplace(id, std::move(request));
  return id;
}

void IdlePeriods::cancel(Id id) {
  auto entry = requests_.extract(id);
  if (!entry) return;
  state_.queues.withdraw(entry.mapped().timeout);
  state_.tasks.trace(TraceEvent::Kind::cancelled, entry.mapped().task.tag);
}

bool IdlePeriods::has_runnable() const { return period_end_ && requests_.begin()->first <= last_runnable_; }

std::optional<Event> IdlePeriods::next_start() {
  if (requests_.empty()) return std::nullopt;
  const Timeline& timeline = state_.timeline();
  const Costs& costs = state_.world.costs;
  const TaskTag tag = requests_.begin()->second.task.tag;
  if (has_runnable()) return Event{state_.clock.mark(), tag};
  if (period_end_ && frames_.next_beat()) return std::nullopt;  // While frames run, each is followed by one period.
  // A page that is loading is busy until about its first frame.
  if (!earliest_) earliest_ = timeline.after({}, costs.first_frame + costs.frame_request);
  const Moment free_at = timeline.later_of(state_.clock.mark(), period_end_.value_or(*earliest_));
  return Event{timeline.after(free_at, costs.idle_start), tag};
}

std::optional<Task> IdlePeriods::take_next() {
  // One that the last period had no time for needs a new period, but no order hangs on that.
  const bool has_time = has_runnable() && state_.clock.now() < period_end_.value_or(Moment{}).at;
  if (!has_time && !begin_period()) return std::nullopt;
  running_deadline_ = period_end_.value_or(Moment{});
  Request request = std::move(requests_.extract(requests_.begin()).mapped());
  state_.queues.withdraw(request.timeout);
  return std::move(request.task);
}

// https://html.spec.whatwg.org/#event-loop-processing-model, "computeDeadline".
bool IdlePeriods::begin_period() {
  const Moment now = state_.clock.mark();
  std::vector<Event> ends{{now + longest_period}};
  if (const auto timer = state_.queues.next_delayed()) {
    // The period that Chrome fits in between two frames may begin however near the next timer is.
    const bool follows_frame = earliest_ && earliest_->at == Instant{};
    const std::array rivals{*timer, Event{now, requests_.begin()->second.task.tag}};
    if (state_.timeline().has_happened(*timer, now + shortest_period) &&
        (!follows_frame || state_.timeline().any_of(rivals) == 0)) {
      period_end_.reset();
      earliest_ = timer->when;
      return false;
    }
    ends.push_back(*timer);
  }
  if (const auto beat = frames_.next_beat()) ends.push_back({*beat});
  period_end_ = ends[state_.timeline().first_of(ends)].when;
  if (unsettled_until_ && !frames_.next_beat() && state_.timeline().may_precede(now, *unsettled_until_)) {
    period_end_ = state_.timeline().within(now, *period_end_, period_end_->at);
  }
  last_runnable_ = last_request_;
  earliest_ = now;
  return true;
}

void IdlePeriods::pause_if_done() {
  if (requests_.empty()) period_end_.reset();
}

void IdlePeriods::end_period() {
  period_end_.reset();
  earliest_ = Moment{};
  unsettled_until_ = state_.clock.mark() + from_ms(unsettled_ticks * 1000 / state_.world.frame_rate);
}

}  // namespace loopsim::browser
