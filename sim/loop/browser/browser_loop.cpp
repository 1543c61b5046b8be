#include "sim/loop/browser/browser_loop.h"

#include <bit>

#include "sim/figures/figures.h"

namespace loopsim::browser {
namespace {

// DeferRendererTasksAfterInput in Chromium's main thread scheduler.
constexpr Duration longest_hold = std::chrono::milliseconds(50);
// https://w3c.github.io/longtasks
constexpr Duration long_task = std::chrono::milliseconds(50);

TaskKind kind_of(TaskSource source) {
  using enum TaskSource;
  switch (source) {
    case timer: return TaskKind::timer;
    case posted_message:
    case port:
    case broadcast: return TaskKind::message;
    case scheduler: return TaskKind::posted_task;
    case dom_manipulation: return TaskKind::dom;
    case networking: return TaskKind::io;
    case user_interaction: return TaskKind::input;
    case rendering: return TaskKind::frame;
    case idle: return TaskKind::idle;
  }
  std::unreachable();
}

}  // namespace

BrowserLoop::BrowserLoop(const LoopSetup& setup)
    : profile_(setup.profile),
      world_(setup.world),
      clock_(setup.clock),
      backend_(setup.backend),
      host_(setup.host),
      figures_(setup.figures),
      tasks_(setup.clock, setup.world.costs, setup.limits, setup.trace),
      queues_(setup.clock, tasks_, setup.profile.is_any_browser) {
  if (figures_ != nullptr) report_phases_to(*figures_);
}

void BrowserLoop::report_phases_to(Figures& figures) {
  tasks_.report_to(figures.add_loop({"tasks", "rendering", "idleCallbacks"}), Phase::task);
}

void BrowserLoop::run_page(Callback main) {
  try {
    QueuedTask first{tasks_.schedule(TaskKind::main, std::move(main)), TaskSource::networking};
    queue_input();
    run_task(std::move(first));
    run();
  } catch (const Halt&) {
    close_figures();
    throw;
  }
  close_figures();
}

// https://html.spec.whatwg.org/#event-loop-processing-model
void BrowserLoop::run() {
  while (!is_closing_) {
    serve_sources();
    const bool may_have_a_letter = std::exchange(has_slept_, false) && rest_;
    queues_.look(/*would_sleep=*/!may_have_a_letter && (idle_periods_.empty() || held_until_.has_value()));
    frames_.raise_if_starved();
    // Step 2: run the oldest task of the queue that the browser picks. A rendering opportunity queues a task too.
    if (std::optional<QueuedTask> task = queues_.take_next(lowest_runnable())) {
      task->source == TaskSource::rendering ? update_the_rendering() : run_task(std::move(*task));
    } else if (!wait_or_idle()) {  // Step 5: with no runnable task, an idle period may start.
      return;
    }
  }
}

void BrowserLoop::run_task(QueuedTask task) {
  const bool is_input = task.priority == Priority::input;
  if (is_input && figures_ != nullptr) figures_->spread("inputDelayMs").add(clock_.now() - task.due.at);
  begin_work(Phase::task);
  run_callback(task.task);
  if (is_input) hold_tasks_for_frame();
  end_work();
}

// Steps 2.6 to 2.8: the task's steps, then a checkpoint.
void BrowserLoop::run_callback(Task& task) {
  if (tasks_.run(task) == Completion::threw) host_.report_exception();
  perform_microtask_checkpoint();
  timers_.leave_task();
}

// https://html.spec.whatwg.org/#perform-a-microtask-checkpoint
void BrowserLoop::perform_microtask_checkpoint() {
  if (std::exchange(is_in_checkpoint_, true)) return;
  host_.run_microtasks();
  host_.notify_about_rejected_promises();
  is_in_checkpoint_ = false;
}

// https://html.spec.whatwg.org/#update-the-rendering. With no layout, only the animation frame callbacks are left.
void BrowserLoop::update_the_rendering() {
  held_until_.reset();
  idle_periods_.end_period();
  begin_work(Phase::render);
  frames_.render([this](Task& callback) { run_callback(callback); });
  end_work();
}

// Gives false if nothing is left to wait for.
bool BrowserLoop::wait_or_idle() {
  enum class Cause : std::uint8_t { arrival, delayed_task, idle_callback, end_of_hold };
  has_slept_ = true;
  std::vector<Event> events;
  std::vector<Cause> causes;
  const auto consider = [&](Cause cause, const std::optional<Event>& event) {
    if (!event) return;
    events.push_back(*event);
    causes.push_back(cause);
  };
  if (!idle_periods_.empty()) frames_.schedule_for_changes();
  consider(Cause::arrival, queues_.next_arrival());
  if (held_until_) {
    consider(Cause::end_of_hold, Event{*held_until_});
  } else {
    consider(Cause::delayed_task, queues_.next_delayed());
    consider(Cause::idle_callback, idle_periods_.next_start());
  }
  if (events.empty()) {
    if (watchers_.empty() && !rest_) return false;
    tasks_.sleep(std::nullopt, [&] { watchers_.empty() ? rest_() : backend_.wait(std::nullopt); });
    frames_.pass_silent_frame(true);
    return true;
  }

  const std::size_t first = clock_.timeline().first_of(events);
  Event wake_up = events[first];
  if (causes[first] == Cause::delayed_task) wake_up.when = clock_.timeline().after(wake_up.when, world_.costs.wake_up);
  tasks_.sleep(wake_up, [&] { backend_.wait(wake_up); });
  frames_.pass_silent_frame(true);
  if (clock_.now() < wake_up.when.at) return true;  // A source is ready.
  if (causes[first] == Cause::idle_callback) run_idle_callback();
  if (causes[first] == Cause::delayed_task) {
    queues_.look(/*would_sleep=*/false);
    queues_.ready_next_delayed();
  }
  return true;
}

// https://w3c.github.io/requestidlecallback/#invoke-idle-callbacks-algorithm
void BrowserLoop::run_idle_callback() {
  std::optional<Task> callback = idle_periods_.take_next();
  if (!callback) return;
  begin_work(Phase::idle_period);
  run_callback(*callback);
  idle_periods_.pause_if_done();
  end_work();
}

QueuedId BrowserLoop::queue_task(TaskSource source, Callback callback, Duration delay, Priority priority) {
  Waits waits{.queue = queue_for(source)};
  if (delay > Duration{}) waits.due = clock_.now() + delay;
  return timers_.post({tasks_.schedule(kind_of(source), std::move(callback), waits), source, priority, delay});
}

QueuedId BrowserLoop::queue_from_outside(TaskSource source, Callback callback, Moment arrival, std::string_view note) {
  const Priority priority = source == TaskSource::user_interaction ? Priority::input : Priority::normal;
  const Waits waits{.queue = queue_for(source), .due = arrival.at, .note = note};
  return queues_.post_from_outside({tasks_.schedule(kind_of(source), std::move(callback), waits), source, priority},
                                   arrival);
}

void BrowserLoop::broadcast(Callback deliver, bool is_first_channel) {
  const Timeline& timeline = clock_.timeline();
  if (is_first_channel) {
    last_broadcast_ = timeline.later_of(last_broadcast_, timeline.after(clock_.mark(), world_.costs.broadcast));
  }
  queue_from_outside(TaskSource::broadcast, std::move(deliver), last_broadcast_);
}

bool BrowserLoop::must_yield(Moment deadline, bool is_harmless) {
  const Timeline& timeline = clock_.timeline();
  const Cost extra_task{.most = world_.costs.browser_task.most};
  const bool merges = is_harmless && timeline.merges() && !has_watched_ && clock_.now() < deadline.at &&
                      queues_.is_surely_quiet_until(timeline.after(clock_.mark(), extra_task));
  if (!merges) return clock_.has_reached({deadline});
  clock_.spend(extra_task);
  return false;
}

void BrowserLoop::queue_input() {
  const Timeline& timeline = clock_.timeline();
  Moment moment;
  for (const UserInput& input : world_.input) {
    for (const Gesture gesture : {Gesture::press, Gesture::release}) {
      moment = gesture == Gesture::press ? timeline.later_of(moment, timeline.after({input.at}, {}))
                                         : timeline.after(moment, world_.costs.click);
      const auto deliver = [this, &input, gesture] { return host_.deliver(input, gesture); };
      queue_from_outside(TaskSource::user_interaction, deliver, moment,
                         (gesture == Gesture::press ? "mousedown " : "click ") + input.click);
    }
  }
}

void BrowserLoop::hold_tasks_for_frame() {
  if (!frames_.answer_input() || held_until_) return;
  const Event frame{clock_.mark(), {.kind = TaskKind::frame}};
  const bool holds = !profile_.is_any_browser || clock_.timeline().any_of(std::array{frame, Event{frame.when}}) == 0;
  if (holds) held_until_ = frame.when + longest_hold;
}

Priority BrowserLoop::lowest_runnable() {
  if (held_until_ && clock_.has_reached({*held_until_})) held_until_.reset();
  return held_until_ ? Priority::starved_frame : Priority::background;
}

SourceId BrowserLoop::watch(std::function<void()> serve) {
  has_watched_ = true;
  return std::bit_cast<SourceId>(watchers_.add(std::move(serve)));
}

void BrowserLoop::unwatch(SourceId source) { watchers_.take(std::bit_cast<Watchers::Handle>(source)); }

void BrowserLoop::expect_letters(std::function<void()> rest) {
  has_watched_ = true;
  rest_ = std::move(rest);
}

void BrowserLoop::serve_sources() {
  if (!has_watched_) return;
  for (const SourceId source : backend_.take_ready()) {
    const auto watcher = std::bit_cast<Watchers::Handle>(source);
    if (source == letter_source || !watchers_.has(watcher)) continue;
    const std::function serve = watchers_[watcher];  // A copy, since it may unwatch itself.
    serve();
  }
}

void BrowserLoop::begin_work(Phase phase) {
  working_since_ = clock_.now();
  tasks_.enter(phase);
  clock_.spend(world_.costs.browser_task);
}

void BrowserLoop::end_work() {
  measure_work();
  tasks_.idle();
  if (frames_.pass_silent_frame(false) && !idle_periods_.empty()) idle_periods_.end_period();
}

void BrowserLoop::measure_work() {
  const auto since = std::exchange(working_since_, std::nullopt);
  if (figures_ != nullptr && since && clock_.now() - *since > long_task) ++figures_->count("longTasks");
}

void BrowserLoop::close_figures() {
  if (figures_ == nullptr) return;
  figures_->count("longTasks");
  figures_->spread("inputDelayMs");
  measure_work();
  figures_->count("frames") = frames_.drawn();
  figures_->count("droppedFrames") = frames_.dropped(clock_.now());
}

}  // namespace loopsim::browser
