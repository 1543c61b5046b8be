#include "sim/io/virtual_backend.h"

#include <algorithm>
#include <utility>

namespace loopsim {

VirtualPool& VirtualBackend::Machine::add_pool(const World& world) {
  return pools.emplace_back(world, agenda.timeline(), agenda, [this](Job& job, Moment moment) {
    VirtualBackend* owner = loops[job.loop];
    if (owner == nullptr) return;
    if (job.work) job.work();
    owner->on_finished(job.id, moment);
  });
}

VirtualBackend::VirtualBackend(Clock& clock, const World& world)
    : VirtualBackend(clock, world, std::make_shared<Machine>(clock.timeline()), nullptr) {}

VirtualBackend::VirtualBackend(Clock& clock, const World& world, std::shared_ptr<Machine> machine, VirtualPool* pool)
    : clock_(clock),
      world_(world),
      machine_(std::move(machine)),
      pool_(pool != nullptr ? *pool : machine_->add_pool(world)) {
  machine_->loops.resize(clock.loop() + 1);
  machine_->loops.back() = this;
}

VirtualBackend::~VirtualBackend() {
  machine_->loops[clock_.loop()] = nullptr;
  if (sockets_ != nullptr) sockets_->forget(*this);
}

void VirtualBackend::on_finished(JobId job, Moment moment) {
  --unfinished_jobs_;
  if (batch_taken_) return rest_of_batch_.push_back(job);
  finished_.push_back(job);
  if (finished_.size() == 1) wake(pool_source, moment);
}

void VirtualBackend::resize_pool(int threads) {
  if (!pool_.has_started) pool_.queue().resize(threads);
}

void VirtualBackend::submit(Job job) {
  if (!std::exchange(pool_.has_started, true)) clock_.spend(world_.costs.pool_start);
  if (neighbours_ != nullptr || pool_.timing_matters(job)) catch_up();
  job.submitted = clock_.mark();
  job.loop = clock_.loop();
  ++unfinished_jobs_;
  pool_.submit(std::move(job));
}

Sockets& VirtualBackend::sockets() {
  if (sockets_ != nullptr) return *sockets_;
  if (!machine_->sockets) machine_->sockets = std::make_unique<VirtualSockets>(*this, clock_, agenda_, world_);
  sockets_ = machine_->sockets.get();
  // Loading `net` allocates enough that V8 often posts a task to collect garbage.
  if (has_polled_) signal_ = Signal::maybe_sent;
  resume();
  return *sockets_;
}

Outside& VirtualBackend::outside() {
  sockets();
  // The main loop's timeline lasts as long as the machine does.
  if (!machine_->outside) machine_->outside = Outside::simulate(world_, *sockets_, agenda_.timeline());
  return *machine_->outside;
}

// epoll keeps what it has reported in its place on the ready list, until a poll finds that it is no longer ready.
void VirtualBackend::begin_poll() {
  if (!sockets_) return;
  if (may_have_ready()) catch_up();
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
  if (agenda_.empty() && neighbours_ == nullptr) return;
  const Event now{clock_.mark()};
  if (neighbours_ != nullptr) neighbours_->sync_to(now.when);
  while (run_first_by(now)) continue;
}

void VirtualBackend::wait(const std::optional<Event>& deadline) {
  begin_poll();
  if (!has_ready()) signal_ = Signal::none;
  if (neighbours_ != nullptr) return wait_among_neighbours(deadline);
  if (deadline && agenda_.empty() && !has_ready()) return clock_.sleep_until(deadline->when);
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
  if (neighbours_ != nullptr) neighbours_->begin_turn();
  if (merges_jobs()) {
    const Event now{agenda_.empty() ? Moment{} : clock_.mark()};
    while ((finished_.empty() || !has_only_jobs()) && run_first_by(now)) continue;
  } else if (neighbours_ == nullptr || follows_agenda()) {
    catch_up();
  }
  begin_poll();
  // Whoever serves the letters finds out whether one has come.
  if (const auto source = neighbours_ != nullptr ? neighbours_->letter_source() : std::nullopt) make_ready(*source);
  std::vector<SourceId> sources = release_ready();
  place_pool(sources);
  if (sockets_ != nullptr && clock_.timeline().is_open()) place_half_closed(sources);
  for (const SourceId source : sources) {
    if (sockets_ && (source == pool_source || sockets_->owns(source))) make_ready(source);
  }
  return sources;
}

// What V8 has signalled leads this poll, and so keeps the lead in the next, whenever the job in it was submitted.
void VirtualBackend::place_pool(std::vector<SourceId>& sources) {
  has_polled_ = true;
  const Signal signal = std::exchange(signal_, signal_ == Signal::maybe_sent ? Signal::maybe_reported : Signal::none);
  if (signal == Signal::none || sockets_ == nullptr) return;
  if (signal == Signal::sent) make_ready(pool_source);
  const auto pool = std::ranges::find(sources, pool_source);
  if (pool == sources.end() || pool == sources.begin()) return;
  if (signal == Signal::sent || takes_other_order()) std::rotate(sources.begin(), pool, pool + 1);
}

// Linux acknowledges an end from a timer, which puts the sender on the ready list before it has anything to read.
// Timers of one tick fire last first.
void VirtualBackend::place_half_closed(std::vector<SourceId>& sources) {
  const Moment since = std::exchange(last_poll_, clock_.mark());
  std::vector<SourceId*> places;
  for (SourceId& source : sources) {
    if (sockets_->take_late_ack(source, since)) places.push_back(&source);
  }
  if (places.size() < 2 || !takes_other_order()) return;
  std::ranges::reverse(places | std::views::transform([](SourceId* place) -> SourceId& { return *place; }));
}

bool VirtualBackend::takes_other_order() {
  const Event now{clock_.mark()};
  return clock_.timeline().any_of(std::array{now, now}) == 1;
}

std::vector<JobId> VirtualBackend::take_finished() {
  if (merges_jobs()) {
    const Moment now = clock_.mark();
    batch_taken_ = merged_from_ ? clock_.timeline().within(*std::exchange(merged_from_, {}), now, now.at) : now;
  } else if (neighbours_ == nullptr || follows_agenda()) {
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
  if (neighbours_ != nullptr || !outlook.is_idle || agenda_.empty() || may_have_ready() || !has_only_jobs())
    return false;
  if (!outlook.next_timer) return true;
  const Moment woken = timeline.later_of(clock_.mark(), agenda_.events().front().when);
  return !timeline.may_precede(outlook.next_timer->when, timeline.after(woken, world_.costs.loop_turn));
}

bool VirtualBackend::is_quiet_until(Moment moment) {
  if (!has_only_letters_until(moment)) return false;
  if (neighbours_ == nullptr || !neighbours_->letter_source()) return true;
  const auto may_come = [&](const Event& event) { return clock_.timeline().may_precede(event.when, moment); };
  return std::ranges::none_of(neighbours_->next_letters(), may_come) && !neighbours_->may_act_by(moment);
}

bool VirtualBackend::has_only_letters_until(Moment moment) {
  if (may_have_ready()) return false;
  if (neighbours_ != nullptr && !follows_agenda()) return true;
  if (neighbours_ != nullptr && neighbours_->may_act_by(moment)) return false;
  const auto may_come = [&](const Event& event) { return clock_.timeline().may_precede(event.when, moment); };
  return std::ranges::none_of(agenda_.events(), may_come);
}

}  // namespace loopsim
