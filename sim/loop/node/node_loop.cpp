#include "sim/loop/node/node_loop.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include "sim/figures/figures.h"

namespace loopsim {

NodeLoop::NodeLoop(const LoopSetup& setup)
    : state_{.profile = setup.profile,
             .costs = setup.world.costs,
             .clock = setup.clock,
             .time = LoopTime(setup.clock),
             .callbacks{setup.host, setup.clock, setup.world.costs, setup.limits, setup.trace}},
      backend_(setup.backend),
      timers_(Timers::create(state_)),
      immediates_(state_),
      start_up_tasks_(setup.profile.start_up_tasks) {
  if (start_up_tasks_ > 0) backend_.wake(pool_source, {});
  state_.is_idle_until = [this](Moment due) {
    if (!alive() || !has_nothing_queued()) return false;
    const Timeline& timeline = state_.timeline();
    return backend_.is_quiet_until(
        timeline.after(timeline.later_of(state_.clock.mark(), due), {.most = state_.most_oversleep()}));
  };
}

void NodeLoop::report_to(Figures& figures) {
  callbacks().report_to(figures.add_loop({"main", "timers", "pending", "poll", "check", "close"}));  // As in Phase.
  callbacks().enter(Phase::outside);
}

// SpinEventLoopInternal in Node's src/api/embed_helpers.cc.
void NodeLoop::run_process(Lifetime lifetime) {
  const auto call = [this](TaskKind kind, Callback callback) {
    callbacks().enter(Phase::outside);
    return callbacks().run_with_checkpoint(callbacks().schedule(kind, std::move(callback)));
  };
  const bool main_threw = call(TaskKind::main, std::move(lifetime.main)) == Completion::threw;
  if (main_threw && state_.profile.checkpoint_between_callbacks) callbacks().checkpoint();
  state_.clock.spend(state_.costs.loop_start);
  do {
    run();
    run_start_up_tasks();  // If the loop never turned.
    call(TaskKind::before_exit, lifetime.before_exit);
  } while (alive());
  call(TaskKind::exit, std::move(lifetime.exit));
}

// uv_run in libuv's src/unix/core.c. Idle and prepare run none of a program's callbacks.
[[gnu::flatten]] void NodeLoop::run() {
  if (!alive()) return;
  run_timers();
  for (;;) {
    state_.clock.spend(state_.costs.loop_turn);
    run_pending();
    poll();
    for (int pass = 0; pass < state_.profile.pending_passes_after_poll && !pending_.empty(); ++pass) run_pending();
    immediates_.run_phase();
    run_closing();
    if (!state_.profile.timers_end_the_turn && !alive()) return;
    run_timers();
    if (state_.profile.timers_end_the_turn && !alive()) return;
  }
}

bool NodeLoop::alive() const {
  return has_work_at_hand() || timers_->ref_count() > 0 || !requests_.empty() || live_watchers_ > 0;
}

bool NodeLoop::has_work_at_hand() const {
  return immediates_.ref_count() > 0 || !pending_.empty() || !state_.closing.empty();
}

bool NodeLoop::has_nothing_queued() const { return !has_work_at_hand() && immediates_.empty(); }

void NodeLoop::run_timers() {
  health_.reach_timers(state_.clock.now());
  timers_->run_phase();
}

bool NodeLoop::has_only_letters_to_wait_for() {
  const Timeline& timeline = state_.timeline();
  if (!timeline.merges() || !alive() || !has_nothing_queued()) return false;
  const Moment soon = timeline.after(state_.clock.mark(), {.most = state_.most_oversleep()});
  const std::optional<Event> timer = timers_->due();
  return !(timer && timeline.may_precede(timer->when, soon)) && backend_.has_only_letters_until(soon);
}

void NodeLoop::run_pending() {
  callbacks().enter(Phase::pending);
  for (Task& task : std::exchange(pending_, {})) {
    task.tag.id == TaskId::none ? task.callback() : callbacks().run_with_checkpoint(std::move(task));
  }
}

// uv__io_poll in src/unix/linux.c. What becomes ready meanwhile waits for the next poll.
void NodeLoop::poll() {
  callbacks().idle();
  if (alive() && !has_work_at_hand() && !start_up_tasks_wake_poll()) sleep();
  callbacks().enter(Phase::poll);
  state_.time.update();
  const std::vector<SourceId> ready = backend_.take_ready();
  bool has_served_wake_up = false;
  for (const SourceId source : ready) {
    if (source != pool_source && source != ports_source_) {
      serve(source);
    } else if (!std::exchange(has_served_wake_up, true)) {
      // uv__async_io in src/unix/async.c.
      is_serving_wake_up_ = true;
      if (std::ranges::contains(ready, pool_source)) finish_jobs(ready.back() == pool_source);
      if (ports_source_ != pool_source) serve(ports_source_);
      is_serving_wake_up_ = false;
    }
  }
  run_start_up_tasks();
}

void NodeLoop::sleep() {
  const Instant from = state_.clock.now();
  const std::optional<Event> deadline = wake_time();
  callbacks().sleep(deadline, [&] { backend_.wait(deadline); });
  health_.sleep(from, state_.clock.now());
}

void NodeLoop::serve(SourceId source) {
  const auto watcher = std::bit_cast<Slab<Watcher>::Handle>(source);
  // A copy, since it may unwatch itself.
  if (watchers_.has(watcher)) std::function(watchers_[watcher].serve)();
}

// uv__work_done in src/threadpool.c.
void NodeLoop::finish_jobs(bool ends_poll) {
  const bool is_searching = state_.timeline().merges();
  const auto finish = [&](JobId job) {
    if (is_searching) pool_history_.begin_callback(job, callbacks().started());
    callbacks().run_with_checkpoint(requests_.take(std::bit_cast<Slab<Task>::Handle>(job)));
    if (is_searching) pool_history_.end_callback(callbacks().started());
  };
  std::ranges::for_each(backend_.take_finished(), finish);
  while (is_searching) {
    const Backend::Outlook outlook{has_nothing_queued() && ends_poll, timers_->due()};
    note_pool_state(outlook);
    const std::optional<JobId> job = backend_.extend_batch(outlook);
    if (!job) return;
    finish(*job);
  }
}

void NodeLoop::note_pool_state(const Backend::Outlook& outlook) {
  if (pool_history_.size() != requests_.size()) return;
  const std::size_t running = backend_.jobs_racing_alone(outlook);
  if (running == 0) return;
  if (const auto state = pool_history_.state(running, callbacks().started(), state_.clock.now())) {
    state_.timeline().note_state(*state);
  }
}

// Where all that they bring about is an empty turn, a search leaves it out.
bool NodeLoop::start_up_tasks_wake_poll() {
  return start_up_tasks_ > 0 && (!state_.timeline().merges() || !has_nothing_queued() || timers_->due());
}

void NodeLoop::run_start_up_tasks() {
  for (; start_up_tasks_ > 0; --start_up_tasks_) callbacks().checkpoint();
}

// uv__next_timeout: the sleep is a whole number of milliseconds, counted from now.
std::optional<Event> NodeLoop::wake_time() {
  const std::optional<Event>& due = timers_->due();
  if (!due) return std::nullopt;
  if (state_.profile.reads_clock_before_sleep) state_.time.update();
  const Instant now = state_.clock.now();
  const Duration timeout = due->when.at - state_.time.cached().at;
  Cost oversleep{.most = state_.most_oversleep()};
  if (timeout > Duration{}) {
    const Duration unnoticed = whole_ms(now) - state_.time.cached().at;
    oversleep = oversleep + Cost::exactly(unnoticed);
    // Rounding can wake a real loop up to a millisecond early, but it usually does not.
    oversleep.typical = std::max(now + timeout - due->when.at, timers_->head_start()) + state_.costs.wake_up.typical;
  }
  return Event{state_.timeline().after(due->when, oversleep), due->task};
}

// Last in, first out; a handle closed meanwhile waits a whole turn (uv__run_closing_handles).
void NodeLoop::run_closing() {
  callbacks().enter(Phase::close);
  for (Task& task : std::exchange(state_.closing, {}) | std::views::reverse) {
    if (task.callback) callbacks().run_with_checkpoint(std::move(task));
  }
}

void NodeLoop::queue_work(Job job, Callback done, std::string_view note) {
  Task task = callbacks().schedule(TaskKind::io, std::move(done), {.queue = Queue::pool, .note = note});
  job.log = callbacks().job_log();
  job.task = task.tag;
  job.id = std::bit_cast<JobId>(requests_.add(std::move(task)));
  if (state_.timeline().merges()) pool_history_.submit(job);
  backend_.submit(std::move(job));
}

SourceId NodeLoop::watch(std::function<void()> serve) {
  return std::bit_cast<SourceId>(watchers_.add({std::move(serve)}));
}

void NodeLoop::unwatch(SourceId source) {
  keep_alive(source, false);
  watchers_.take(std::bit_cast<Slab<Watcher>::Handle>(source));
}

void NodeLoop::keep_alive(SourceId source, bool keeps) {
  if (std::exchange(watchers_[std::bit_cast<Slab<Watcher>::Handle>(source)].keeps_alive, keeps) == keeps) return;
  keeps ? ++live_watchers_ : --live_watchers_;
}

void NodeLoop::defer(Callback callback) {
  pending_.push_back(callbacks().schedule(TaskKind::pending, std::move(callback)));
}

void NodeLoop::defer_serving(std::function<void()> serve) {
  pending_.push_back({.callback = [serve = std::move(serve)] {
    serve();
    return Completion::returned;
  }});
}

void NodeLoop::close(Callback closed, TaskTag handle) {
  state_.closing.push_back(callbacks().schedule(TaskKind::close, std::move(closed), {.cause = handle.id}));
}

}  // namespace loopsim
