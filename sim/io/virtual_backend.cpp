#include "sim/io/virtual_backend.h"

#include <algorithm>
#include <utility>

namespace loopsim {

VirtualBackend::VirtualBackend(Clock& clock, const World& world)
    : clock_(clock),
      world_(world),
      agenda_(clock.timeline()),
      pool_(world, clock.timeline(), agenda_, [this](JobId job) { on_finished(job); }) {}

void VirtualBackend::on_finished(JobId job) {
  if (batch_taken_) return rest_of_batch_.push_back(job);
  if (finished_.empty()) make_ready(pool_source);
  finished_.push_back(job);
}

void VirtualBackend::resize_pool(int threads) {
  if (!pool_has_started_) pool_.queue().resize(threads);
}

void VirtualBackend::submit(Job job) {
  if (!std::exchange(pool_has_started_, true)) clock_.spend(world_.costs.pool_start);
  if (pool_.timing_matters(job)) catch_up();
  job.submitted = clock_.mark();
  pool_.submit(std::move(job));
}

Sockets& VirtualBackend::sockets() {
  if (!sockets_) sockets_ = std::make_unique<VirtualSockets>(*this, clock_, agenda_, world_);
  return *sockets_;
}

Outside& VirtualBackend::outside() {
  sockets();
  if (!outside_) outside_ = Outside::simulate(world_, *sockets_, clock_.timeline());
  return *outside_;
}

// epoll keeps what it has reported in its place on the ready list, until a poll finds that it is no longer ready.
void VirtualBackend::begin_poll() {
  if (!sockets_) return;
  if (has_ready() || sockets_->has_changed_watches()) catch_up();
  sockets_->register_watches();
  for (const SourceId source : release_ready()) {
    if (source == pool_source ? !finished_.empty() : !sockets_->is_stale(source)) make_ready(source);
  }
}

bool VirtualBackend::run_first_by(const std::optional<Event>& limit) {
  const std::optional<Moment> happened = agenda_.run_first(limit);
  if (happened) clock_.catch_up(happened->at);
  return happened.has_value();
}

void VirtualBackend::catch_up() {
  if (batch_taken_) {
    while (run_first_by(Event{*batch_taken_})) continue;
    batch_taken_.reset();
  }
  if (agenda_.empty()) return;
  const Event now{clock_.mark()};
  while (run_first_by(now)) continue;
}

void VirtualBackend::wait(const std::optional<Event>& deadline) {
  begin_poll();
  while (!has_ready()) {
    std::optional<Event> limit = deadline;
    if (limit && !agenda_.empty()) limit->when = clock_.timeline().later_of(clock_.mark(), limit->when);
    if (const auto happened = agenda_.run_first(limit)) {
      clock_.sleep_until(*happened);
      if (merged_from_) merged_from_ = clock_.timeline().later_of(*merged_from_, *happened);
    } else if (limit) {
      clock_.sleep_until(limit->when);
      return;
    } else if (world_.until) {
      clock_.sleep_until({*world_.until + Duration(1)});
    } else {
      throw Halt::limit("the program would wait for ever, as a server with no client does; end the run with --until");
    }
  }
}

std::vector<SourceId> VirtualBackend::take_ready() {
  if (clock_.timeline().merges()) {
    const Event now{agenda_.empty() ? Moment{} : clock_.mark()};
    while ((finished_.empty() || !has_only_jobs()) && run_first_by(now)) continue;
  } else {
    catch_up();
  }
  begin_poll();
  std::vector<SourceId> sources = release_ready();
  for (const SourceId source : sources) {
    if (sockets_ && (source == pool_source || sockets_->owns(source))) make_ready(source);
  }
  return sources;
}

std::vector<JobId> VirtualBackend::take_finished() {
  if (clock_.timeline().merges()) {
    const Moment now = clock_.mark();
    batch_taken_ = merged_from_ ? clock_.timeline().within(*std::exchange(merged_from_, {}), now, now.at) : now;
  } else {
    catch_up();
  }
  return std::exchange(finished_, {});
}

std::optional<JobId> VirtualBackend::extend_batch(const Outlook& outlook) {
  while (rest_of_batch_.empty() && batch_taken_) {
    const Timeline& timeline = clock_.timeline();
    if (!batch_end_is_unseen(outlook)) {
      if (!run_first_by(Event{*batch_taken_})) batch_taken_.reset();
    } else if (agenda_.events().front().when.at > batch_taken_->at) {
      merged_from_ = std::exchange(batch_taken_, {});
    } else {
      const Moment finished = *agenda_.run_first(std::nullopt);
      clock_.sleep_until(finished);
      const Moment earliest = timeline.later_of(*batch_taken_, finished);
      batch_taken_ = timeline.within(earliest, clock_.mark(), earliest.at);
    }
  }
  if (rest_of_batch_.empty()) return std::nullopt;
  const JobId job = rest_of_batch_.front();
  rest_of_batch_.pop_front();
  return job;
}

// Whether the next job's callback comes next, in this batch or not, and either could be so.
bool VirtualBackend::batch_end_is_unseen(const Outlook& outlook) {
  const Timeline& timeline = clock_.timeline();
  if (!only_a_job_can_be_next(outlook)) return false;
  const auto is_in_doubt = [&](const Event& end) { return timeline.is_in_doubt(end.when, *batch_taken_); };
  const auto is_surely_in = [&](const Event& end) {
    return !timeline.may_precede(*batch_taken_ + Duration(1), end.when);
  };
  return std::ranges::any_of(agenda_.events(), is_in_doubt) && std::ranges::none_of(agenda_.events(), is_surely_in);
}

std::size_t VirtualBackend::jobs_racing_alone(const Outlook& outlook) {
  return rest_of_batch_.empty() && !sockets_ && only_a_job_can_be_next(outlook) ? pool_.running() : 0;
}

bool VirtualBackend::only_a_job_can_be_next(const Outlook& outlook) {
  const Timeline& timeline = clock_.timeline();
  if (!outlook.is_idle || agenda_.empty() || has_ready() || !has_only_jobs()) return false;
  if (!outlook.next_timer) return true;
  const Moment woken = timeline.later_of(clock_.mark(), agenda_.events().front().when);
  return !timeline.may_precede(outlook.next_timer->when, timeline.after(woken, world_.costs.loop_turn));
}

bool VirtualBackend::is_quiet_until(Moment moment) {
  const auto may_come = [&](const Event& event) { return clock_.timeline().may_precede(event.when, moment); };
  return !has_ready() && std::ranges::none_of(agenda_.events(), may_come);
}

}  // namespace loopsim
