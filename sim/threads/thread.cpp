#include "sim/threads/thread.h"

#include "sim/core/interrupt.h"
#include "sim/threads/group.h"

namespace loopsim::threads {

Thread::Thread(Group& group, Clock& clock) : group_(group), clock_(clock) {}

Thread::Thread(Thread& parent, std::uint32_t number, const Start& start)
    : group_(parent.group_),
      parent_(&parent),
      own_clock_(parent.clock_.branch(number)),
      clock_(*own_clock_),
      start_(start),
      process_(start.is_process ? number : parent.process_),
      unopened_backend_(parent.backend().branch(clock_, start.is_process)),
      backend_(unopened_backend_.get()) {
  meet_neighbours();
}

bool Thread::is_alone() const {
  const auto lock = group_.lock();
  return group_.turns_.size() <= 1;
}

std::unique_ptr<Backend> Thread::open_backend() {
  if (unopened_backend_) return std::move(unopened_backend_);
  std::unique_ptr<Backend> backend = Backend::create(clock_, group_.world());
  backend_ = backend.get();
  return backend;
}

void Thread::meet_neighbours() { backend_->meet(*this); }

void Thread::close_backend() {
  end_segment();
  const auto lock = group_.lock();
  backend_ = nullptr;
}

Thread::Child Thread::spawn(const Start& start, Body body) {
  meet_neighbours();
  return group_.spawn(*this, start, std::move(body));
}

void Thread::stop(std::uint32_t child, int exit_code) {
  const Moment now = clock_.mark();
  sync_to(now);
  group_.stop(group_.thread(child), now, exit_code);
  pause(nullptr);
}

bool Thread::has_engine(std::uint32_t child) { return clock_.has_reached({group_.thread(child).engine_ready_}); }

int Thread::exit_code_of(std::uint32_t child) const {
  const auto lock = group_.lock();
  return group_.thread(child).exit_code_;
}

void Thread::catch_signal(int signal, bool catches) {
  sync();
  const auto lock = group_.lock();
  catches ? void(caught_signals_.insert(signal)) : void(caught_signals_.erase(signal));
}

bool Thread::is_caught_by(std::uint32_t child, int signal) {
  sync();
  const auto lock = group_.lock();
  return group_.thread(child).caught_signals_.contains(signal);
}

void Thread::halt_if_stopped() const {
  if (is_stopped_) throw group_.halt_for(*this);
}

void Thread::pause(const Plans* plans) {
  halt_if_stopped();
  if (clock_.is_real() || (plans == nullptr && is_alone())) return;
  group_.pause(*this, plans);
  if (is_stopped_ && ended_) clock_.sleep_until(*ended_);
  halt_if_stopped();
}

void Thread::keep_pace() {
  if (group_.race_probe != nullptr) group_.race_probe->keep_pace(number(), clock_.now());
  if (clock_.is_real() || is_alone()) return halt_if_stopped();
  seat_.is_computing = true;
  const double crowding = static_cast<double>(group_.turns_.computing()) / group_.world().cores;
  if (computing_since_ && crowding > 1) {
    constexpr Duration longest_slice = from_ms(2);  // More is a stated time, not computation.
    const Duration slice = std::min(clock_.now() - *computing_since_, longest_slice);
    clock_.advance(std::chrono::round<Duration>(slice * (crowding - 1)));
  }
  computing_since_ = clock_.now();
  pause(nullptr);
}

void Thread::begin_turn() { shares_memory_ && !clock_.is_real() ? sync() : pause(nullptr); }

void Thread::sync() { is_alone() ? end_segment() : sync_to(clock_.mark()); }

void Thread::sync_to(Moment now) {
  end_segment(now);
  if (seat_.is_leaving || clock_.is_real() || is_alone()) return;
  const Plans plans = [now] { return std::vector<Event>{{now}}; };
  pause(&plans);
}

void Thread::write(Output& output, Stream stream, std::string_view bytes) {
  const auto lock = group_.lock();
  if (group_.holds_output_) return group_.transcript_.add(number(), clock_.mark(), output, stream, bytes);
  output.write(stream, bytes);
}

void Thread::sync_output() {
  if (clock_.is_real() || is_alone() || group_.holds_output_) return;
  if (parent_ != nullptr) group_.children_print_ = true;
  if (group_.children_print_ || !clock_.timeline().is_open()) sync();
}

// Past the first thousand, a typical run lets a loop be a little ahead, as if the others had been held up that long.
void Thread::sync_memory() {
  constexpr std::uint64_t exact_operations = 1000;
  constexpr Duration lead = from_ms(0.02);
  if (++atomic_operations_ <= exact_operations || clock_.timeline().is_open() || clock_.now() >= next_memory_sync_) {
    sync();
    if (clock_.timeline().is_open()) group_.shared_memory().note_turn(clock_.now());
    next_memory_sync_ = clock_.now() + lead;
  }
  note_meeting();
}

void Thread::note_meeting() {
  if (shares_memory_ && !clock_.is_real()) group_.shared_memory().note_meeting(clock_.now());
}

void Thread::meet() {
  note_meeting();
  end_segment();
}

// A replay has no probe, and must mark the same moments.
void Thread::end_segment(std::optional<Moment> now) {
  if (!shares_memory_ || !clock_.timeline().is_open()) return;
  if (!now) now = clock_.mark();
  if (group_.race_probe != nullptr) group_.race_probe->end_segment(number(), *now);
}

void Thread::await_first(const Plans& plans) {
  end_segment();
  seat_.is_computing = false;
  computing_since_.reset();
  pause(&plans);
}

bool Thread::may_act_by(Moment moment) const { return group_.turns_.may_act_by(seat_, moment); }

bool Thread::block(std::optional<Duration> timeout) {
  if (clock_.is_real()) return block_really(timeout);
  const Cost& wake_up = group_.world().costs.wake_up;
  std::optional<Moment> deadline;
  if (timeout) deadline = clock_.timeline().after(clock_.mark() + *timeout, wake_up);
  is_blocked_for_ever_ = !timeout;
  await_first([&] {
    const std::optional<Moment>& end = woken_ ? woken_ : deadline;
    return end ? std::vector<Event>{{*end}} : std::vector<Event>{};
  });
  is_blocked_for_ever_ = false;
  const std::optional<Moment> woken = std::exchange(woken_, {});
  clock_.sleep_until(woken ? *woken : *deadline);
  if (woken) clock_.spend({{}, wake_up.typical, wake_up.most});
  return woken.has_value();
}

bool Thread::block_really(std::optional<Duration> timeout) {
  constexpr Duration between_checks = from_ms(50);
  const Instant end = timeout ? clock_.now() + *timeout : Instant::max();
  auto lock = group_.lock();
  is_blocked_for_ever_ = !timeout;
  while (!woken_ && clock_.now() < end) {
    halt_if_stopped();
    interrupt::halt_if_received();
    clock_.advance({});
    if (group_.is_deadlocked()) throw group_.standstill();
    group_.news_.wait_for(lock, std::min(end - clock_.now(), between_checks));
  }
  is_blocked_for_ever_ = false;
  return std::exchange(woken_, {}).has_value();
}

void Thread::rest() {
  auto lock = group_.lock();
  is_resting_ = true;
  const auto is_done = [](const Thread& thread) {
    return thread.ended_ || (thread.is_resting_ && thread.inbox_.next_letters().empty());
  };
  if (std::ranges::all_of(group_.threads_, is_done)) group_.end_run(Halt::exit(0));
  lock.unlock();
  halt_if_stopped();
  seat_.is_settled = [this] { return inbox_.has_all_next_letters(); };
  backend_->wait(std::nullopt);
  seat_.is_settled = {};
  lock.lock();
  is_resting_ = false;
}

void Thread::wake(Moment moment) {
  const auto lock = group_.lock();
  woken_ = moment;
  is_blocked_for_ever_ = false;
  group_.news_.notify_all();
}

}  // namespace loopsim::threads
