#include "sim/loop/browser/frames.h"

#include <algorithm>
#include <ranges>

namespace loopsim::browser {
namespace {

// MainThreadSchedulerImpl in Chromium's third_party/blink/renderer/platform/scheduler.
constexpr Duration starvation_limit = std::chrono::milliseconds(100);

// Tells a trace whose turn it is: a frame takes its own steps first, then each window's callbacks.
void trace_ready(Tasks& tasks, auto callbacks) {
  for (const Task& task : callbacks | std::views::values) {
    tasks.trace({.kind = TraceEvent::Kind::ready, .task = task.tag, .number = std::to_underlying(Priority::normal)});
  }
}

}  // namespace

Frames::Frames(PageState state)
    : state_(state), period_(from_ms(1000 / state.world.frame_rate)), origin_(state.world.costs.first_frame.typical) {
  invalidate();
}

Frames::Id Frames::request_animation_frame(std::uint32_t window, Callback callback) {
  const Id id{window, ++requests_};
  callbacks_.emplace(id, state_.tasks.schedule(TaskKind::animation_frame, std::move(callback)));
  invalidate();
  schedule();
  return id;
}

void Frames::cancel_animation_frame(Id id) {
  if (auto entry = callbacks_.extract(id)) state_.tasks.trace(TraceEvent::Kind::cancelled, entry.mapped().tag);
}

void Frames::invalidate() {
  if (!wanted_tick_ && !state_.world.hidden)
    wanted_tick_ = std::max(tick_before(state_.clock.now()) + 1, std::int64_t{0});
}

void Frames::schedule() {
  if (is_pending() || is_rendering_ || state_.world.hidden) return;
  const Timeline& timeline = state_.timeline();
  const Costs& costs = state_.world.costs;
  const TaskTag tag = callbacks_.empty() ? TaskTag{.kind = TaskKind::frame} : callbacks_.begin()->second.tag;
  is_on_beat_ = tick_ && !state_.clock.has_reached({*tick_ + period_, tag});
  const Moment now = state_.clock.mark();
  // A page that has missed a tick is answered for that one at once, or else at the next.
  const Duration since_tick = now.at - time_of(tick_before(now.at));
  Moment tick =
      is_on_beat_ ? *tick_ + period_ : timeline.after(now + -period_, {{}, period_ - since_tick, 2 * period_});
  if (!last_end_) tick = timeline.later_of(tick, timeline.after({}, costs.first_frame));
  tick_ = tick;
  const Moment arrival = timeline.after(timeline.later_of(now, tick), costs.frame_request);
  queued_ = state_.queues.post_from_outside({{tag}, TaskSource::rendering}, arrival);
}

bool Frames::answer_input() {
  if (wanted_tick_) schedule();
  answers_input_ = is_pending();
  state_.queues.set_priority(queued_, Priority::starved_frame);  // Input that is waiting still goes first.
  return answers_input_;
}

void Frames::raise_if_starved() {
  if (answers_input_ || !state_.queues.is_ready(queued_)) return;
  if (last_end_ && !state_.clock.has_reached({*last_end_ + starvation_limit})) return;
  state_.queues.set_priority(queued_, Priority::starved_frame);
}

// No callback hangs on when it comes, so typical times will do.
bool Frames::pass_silent_frame(bool was_idle) {
  if (!wanted_tick_ || is_pending()) return false;
  const Instant now = state_.clock.now();
  const Instant tick = time_of(*wanted_tick_);
  if (now < tick) return false;
  const Instant drawn_at = was_idle ? tick : now;
  count_frame(drawn_at);
  last_end_ = state_.clock.mark() + (drawn_at - now);
  draw_changes(drawn_at);
  return tick_after_changes_.has_value();
}

void Frames::schedule_for_changes() {
  if (has_changes_) schedule();
}

// https://html.spec.whatwg.org/#run-the-animation-frame-callbacks, for each window in turn.
void Frames::render(const std::function<void(Task&)>& run) {
  const Instant start = state_.clock.now();
  timestamp_ = tick_.value_or(Moment{});
  queued_ = {};
  is_on_beat_ = answers_input_ = false;
  is_rendering_ = true;
  count_frame(start);
  wanted_tick_ = tick_before(start) + 1;
  for (auto next = callbacks_.begin(); next != callbacks_.end();) {
    const Id last{next->first.first, requests_};
    if (state_.tasks.is_traced()) trace_ready(state_.tasks, std::ranges::subrange(next, callbacks_.upper_bound(last)));
    for (; next != callbacks_.end() && next->first <= last; next = callbacks_.lower_bound({last.first, 0})) {
      run(callbacks_.extract(next).mapped());
    }
    next = callbacks_.lower_bound({last.first + 1, 0});
  }
  is_rendering_ = false;
  last_end_ = state_.clock.mark();
  draw_changes(start);  // What the callbacks changed is among them.
  if (callbacks_.empty())
    wanted_tick_.reset();
  else
    schedule();
}

void Frames::draw_changes(Instant at) {
  tick_after_changes_.reset();
  if (std::exchange(has_changes_, false)) tick_after_changes_ = time_of(tick_before(at) + 1);
}

void Frames::count_frame(Instant start) {
  dropped_ = dropped(start);
  ++drawn_;
  if (state_.tasks.is_traced()) state_.tasks.trace({.kind = TraceEvent::Kind::frame}, start);
  wanted_tick_.reset();
}

std::uint64_t Frames::dropped(Instant end) const {
  return dropped_ + (wanted_tick_ ? std::max(tick_before(end) - *wanted_tick_, std::int64_t{0}) : 0);
}

std::int64_t Frames::tick_before(Instant time) const {
  const Duration since = time - origin_;
  return since / period_ - (since % period_ < Duration{} ? 1 : 0);
}

}  // namespace loopsim::browser
