#include "sim/loop/browser/idle_periods.h"

namespace loopsim::browser {
namespace {

constexpr Duration longest_period = std::chrono::milliseconds(50);
constexpr Duration shortest_period = std::chrono::milliseconds(1);
/// Word from the compositor, or one of Chromium's own timers, may end a period early, but not this many in a row.
constexpr int too_many_early_ends = 6;
constexpr Duration commit_time = std::chrono::milliseconds(1);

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

bool IdlePeriods::follows_frame() const { return earliest_ && earliest_->at == Instant{}; }

std::optional<Event> IdlePeriods::next_start() {
  if (requests_.empty()) return std::nullopt;
  const Timeline& timeline = state_.timeline();
  const Costs& costs = state_.world.costs;
  const TaskTag tag = requests_.begin()->second.task.tag;
  if (has_runnable()) return Event{state_.clock.mark(), tag};
  // While frames run, each is followed by one period.
  if (period_end_ && frames_.next_beat() && (began_on_beat_ || frames_.tick_after_changes())) return std::nullopt;
  // A page that is loading is busy until about its first frame.
  if (!earliest_) earliest_ = timeline.after({}, costs.first_frame + costs.frame_request);
  const Moment free_at = timeline.later_of(state_.clock.mark(), period_end_.value_or(*earliest_));
  Cost start = costs.idle_start;
  // The compositor has to say that no frame is coming, and usually sends the one that was asked for instead.
  if (frames_.is_pending() && !follows_frame()) {
    start.typical += costs.frame_request.typical;
    start.most = std::max(start.most, start.typical);
  }
  return Event{timeline.after(free_at, start), tag};
}

std::optional<Task> IdlePeriods::take_next() {
  // One that the last period had no time for needs a new period, but no order hangs on that.
  const bool has_time = has_runnable() && state_.clock.now() < period_end_.value_or(Moment{}).at;
  if (!has_time && !begin_period()) return std::nullopt;
  running_deadline_ = deadline_;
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
    const std::array rivals{*timer, Event{now, requests_.begin()->second.task.tag}};
    if (state_.timeline().has_happened(*timer, now + shortest_period) &&
        (!follows_frame() || state_.timeline().any_of(rivals) == 0)) {
      period_end_.reset();
      earliest_ = timer->when;
      return false;
    }
    ends.push_back(*timer);
  }
  if (const auto beat = frames_.next_beat()) ends.push_back({*beat});
  began_on_beat_ = frames_.next_beat().has_value();
  const Instant last_deadline = deadline_.at;
  period_end_ = deadline_ = ends[state_.timeline().first_of(ends)].when;
  if (!began_on_beat_ && ++periods_in_a_row_ % too_many_early_ends != 0) unsettle_period(now, last_deadline);
  last_runnable_ = last_request_;
  earliest_ = now;
  return true;
}

// A frame that draws changes is usually followed by a period that is to last until the next tick. A new one begins
// once the changes are committed, and another at that tick. After any other frame, the last deadline stands.
void IdlePeriods::unsettle_period(Moment now, Instant last_deadline) {
  Instant deadline = deadline_.at;
  const std::optional<Instant> tick = frames_.tick_after_changes();
  if (!tick && last_deadline > now.at + shortest_period) deadline = std::min(deadline, last_deadline);
  Instant end = deadline;
  if (tick && now.at < *tick) {
    const Instant committed = frames_.last_end().value_or(now).at + commit_time;
    end = std::min(end, *tick);
    if (now.at < committed) deadline = std::exchange(end, std::min(end, committed));
  }
  deadline_ = state_.timeline().within(now, deadline_, deadline);
  period_end_ = state_.timeline().within(now, deadline_, end);
}

void IdlePeriods::pause_if_done() {
  if (!requests_.empty()) return;
  period_end_.reset();
  deadline_ = {};
  periods_in_a_row_ = 0;
}

void IdlePeriods::end_period() {
  period_end_.reset();
  earliest_ = Moment{};
  periods_in_a_row_ = 0;
}

}  // namespace loopsim::browser
